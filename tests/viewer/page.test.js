// The page of `ds3d view`, in a browser. The command is the judge of what the page shows and saves.
import { after } from "node:test";
import { finish } from "./browser.js";
import "./jobs.js";
import "./looking.js";
import "./flying.js";
import "./load.js";
import "./editing.js";
import "./transactions.js";
import "./insertions.js";
import "./random_edits.js";
import "./seeking.js";
import "./panels.js";
import "./files.js";
import "./states.js";
import "./memory.js";
import "./alone.js";
import "./origins.js";
import "./cheats.js";

after(finish);
