// Gives each file to the Khronos glTF validator, and fails on any error or warning. NODE_PATH must lead to it.
const fs = require("node:fs");
const validator = require("gltf-validator");

async function main(paths) {
  let failures = 0;
  for (const path of paths) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
    for (const issue of issues.messages.filter((each) => each.severity <= 1)) {
      console.log(`${path}: ${issue.pointer}: ${issue.message}`);
      failures++;
    }
  }
  console.log(`${paths.length} files, ${failures} errors and warnings`);
  process.exitCode = failures > 0 || paths.length === 0 ? 1 : 0;
}

main(process.argv.slice(2));
