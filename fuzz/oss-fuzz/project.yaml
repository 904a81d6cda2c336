# Fill in the words in capitals before submitting.
homepage: REPOSITORY_URL
main_repo: REPOSITORY_URL
primary_contact: MAINTAINER_EMAIL
language: c
base_os_version: ubuntu-24-04
fuzzing_engines: [libfuzzer]
sanitizers: [address, undefined]
