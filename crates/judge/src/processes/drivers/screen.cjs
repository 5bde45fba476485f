// Tries many candidates for a shorter source in one process. golf/screen.rs has the protocol.
// It uses nothing of Node.js, so that the playground shares it with screen-driver.cjs.

/**
 * Gives the function that answers each request. `within` runs an action, and gives null if that fails or takes longer
 * than some seconds. `prepareProgram` is given if the candidates are programs.
 */
function screen({ caller, within, format, prepareProgram, require, process }) {
  const MOST_ROWS = 3000;
  const VALUE = "\0niblick:value";

  /** Each test has its input, its output, its seconds, and whether a quick check takes it. */
  const tests = [];
  let observations = {};
  let printed = "";

  const write = (text) => {
    printed += text;
  };
  const log = (...values) => write(`${format(...values)}\n`);
  const console = { log, info: log, error() {}, warn() {} };

  function probe(number, value, ...getters) {
    const integer = (getter) => {
      try {
        const result = getter();
        return typeof result === "boolean" || result === (result | 0) ? Number(result) : null;
      } catch {
        return null;
      }
    };
    observations[number] ??= new Set();
    const rows = observations[number];
    if (rows.size < MOST_ROWS && (getters.length > 0 || rows.size === 0)) {
      rows.add(JSON.stringify([() => Boolean(value), () => value, ...getters].map(integer)));
    }
    return value;
  }

  Object.assign(globalThis, { niblick_probe: probe, print: log, alert: log, module: {} });
  const ownGlobals = new Set(Object.keys(globalThis));
  Error.stackTraceLimit = 0;

  function forgetGlobals() {
    for (const name of Object.keys(globalThis)) if (!ownGlobals.has(name)) delete globalThis[name];
  }

  /** A function from a test's input to all that counts of its output. */
  function prepare(code, isDecision) {
    const body = prepareProgram ? code : `${code};return niblick_answer`;
    const compiled = new Function("require", "process", "console", body);
    if (prepareProgram) {
      const run = prepareProgram((require, process) => compiled(require, process, console), write);
      return (input) => {
        printed = "";
        forgetGlobals();
        return `${run(input) ? 1 : 0}${printed.trimEnd()}`;
      };
    }
    forgetGlobals();
    const answer = compiled(require, process, console);
    const respond = caller("", { run: () => answer, print() {}, complaint: () => "" });
    return (request) => {
      printed = "";
      const reply = respond(request.trimEnd());
      const value = reply.value.slice(VALUE.length) || "0";
      return reply.status === 0 ? `${isDecision ? value[0] : value} ${printed.trimEnd()}` : null;
    };
  }

  const commands = {
    add: (more) => void tests.push(...more),

    run(code, isDecision, inputs, seconds) {
      const answer = prepare(code, isDecision);
      return inputs.map((input) => {
        let time = 0;
        const output = within(seconds, () => {
          const start = performance.now();
          const result = answer(input);
          time = (performance.now() - start) / 1000;
          return result?.toWellFormed() ?? null;
        });
        return [output, time];
      });
    },

    /** The index of a test that the code fails, if any. */
    check(code, isDecision, first, later, isFull, seconds) {
      let [current, answer] = [first[0], null];
      const passes = (index) => {
        current = index;
        return answer(tests[index][0]) === tests[index][1];
      };
      const start = () => {
        answer = prepare(code, isDecision);
        return first.every(passes);
      };
      const rest = () => later.every(passes) && tests.every((test, index) => !(isFull || test[3]) || passes(index));
      return within(seconds[0], start) && within(seconds[1], rest) ? null : current;
    },

    observe(code, seconds) {
      observations = {};
      const answer = within(seconds, () => prepare(code, false));
      within(seconds, () => tests.map((test) => answer(test[0])));
      const entry = ([number, rows]) => [number, Array.from(rows, (row) => JSON.parse(row))];
      return answer && Object.fromEntries(Object.entries(observations).map(entry));
    },
  };

  return (request) => {
    const [command, ...values] = JSON.parse(request);
    return JSON.stringify(commands[command](...values) ?? null);
  };
}

module.exports = screen;
