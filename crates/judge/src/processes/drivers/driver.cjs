// Serves a JavaScript function in Node.js. The referee puts caller.cjs before this.

const fs = require("node:fs");
const { Writable } = require("node:stream");
const vm = require("node:vm");

const [marker, file] = process.argv.splice(2);
const path = require("node:path").join(__dirname, file);

/** Node.js leaves a pipe non-blocking once it has made a stream of it. */
function patiently(action) {
  for (;;) {
    try {
      return action();
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

function write(stream, text) {
  const data = Buffer.from(text);
  for (let done = 0; done < data.length; ) done += patiently(() => fs.writeSync(stream, data, done));
}

/** Node's own streams put off what a full pipe does not take, and nothing that is put off happens here. */
function stream(fd) {
  const writeNow = (data, _encoding, done) => done(write(fd, data));
  return { value: Object.assign(new Writable({ write: writeNow }), { fd }) };
}

function* requests() {
  const buffer = Buffer.alloc(1 << 16);
  let unfinished = "";
  for (;;) {
    const length = patiently(() => fs.readSync(0, buffer));
    if (length === 0) return;
    const lines = buffer.latin1Slice(0, length).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    yield* lines;
  }
}

/** The stack of an error, without this file's frames and Node's own. */
function complaint(error) {
  const isOurs = (line) => line.includes(__filename) || /^ +at .*\bnode:/.test(line);
  const lines = String(error?.stack ?? error).split("\n");
  return `${lines.filter((line) => !isOurs(line)).join("\n")}\n`;
}

Object.defineProperties(process, { stdout: stream(1), stderr: stream(2) });
globalThis.require = require("node:module").createRequire(path);
const respond = caller(fs.readFileSync(path, "utf8"), {
  run: (code) => vm.runInThisContext(code, { filename: path }),
  print: (text) => write(1, text),
  complaint,
});

for (const request of requests()) {
  const { value, message, status } = respond(request);
  write(2, `${message}${marker}\n`);
  write(1, `${value}${marker}${status}\n`);
}
