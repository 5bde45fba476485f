// Serves a screen in Node.js. The referee puts caller.cjs and screen.cjs before this.

const fs = require("node:fs");
const { format } = require("node:util");
const vm = require("node:vm");

const [marker, , mode] = process.argv.slice(2);
const EXIT = Symbol();

globalThis.niblick_work = null;
const work = new vm.Script("niblick_work()");

function within(seconds, action) {
  globalThis.niblick_work = action;
  try {
    return work.runInThisContext({ timeout: Math.ceil(1000 * seconds), displayErrors: false });
  } catch {
    return null;
  }
}

/** A function that runs a program on a test's input and arguments, and gives its exit status. */
function prepareProgram(run, write) {
  return ([input, words]) => {
    const files = { ...fs, readFileSync: (_, encoding) => (encoding ? input : Buffer.from(input)) };
    const own = { argv: ["node", "candidate", ...words], stdout: { write }, stdin: { fd: 0 }, exitCode: 0 };
    own.exit = (status) => {
      own.exitCode = status;
      throw EXIT;
    };
    try {
      run((name) => (name.replace("node:", "") === "fs" ? files : require(name)), own);
    } catch (error) {
      if (error !== EXIT) own.exitCode = 1;
    }
    return own.exitCode;
  };
}

const respond = screen({ caller, within, format, require, process, prepareProgram: mode === "program" && prepareProgram });

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (request) => {
    const reply = respond(request);
    process.stderr.write(`${marker}\n`);
    process.stdout.write(`\0${reply}${marker}0\n`);
  });
