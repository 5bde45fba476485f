// Finds the function in a JavaScript source, and calls it. protocol.rs has the protocol.
// It uses nothing of Node.js but `Buffer`, so that the playground shares it with driver.cjs.

const START = "\0niblick:start";
const VALUE = "\0niblick:value";
const THROWN = "\0niblick:thrown";

const isFunction = (value) => typeof value === "function";

function parse(request, integer) {
  const stack = [];
  for (const token of request.split(" ")) {
    const text = token.slice(1);
    const items = () => stack.splice(stack.length - Number(text));
    const entry = (key, at, all) => (at % 2 ? [] : [[key, all[at + 1]]]);
    if (token[0] === "l") stack.push(items());
    else if (token[0] === "e") stack.push(new Set(items()));
    else if (token[0] === "d") stack.push(Object.fromEntries(items().flatMap(entry)));
    else if (token[0] === "i") stack.push(integer(text));
    else if (token[0] === "f") stack.push(Number(text));
    else if (token[0] === "s") stack.push(Buffer.from(text, "hex").toString());
    else stack.push(token[0] === "b" ? text === "1" : null);
  }
  return stack;
}

function literal(value) {
  const kind = typeof value;
  if (value === null || ["undefined", "boolean", "number", "bigint"].includes(kind)) return `${value}`;
  const dictionary = (entries) => `{${Array.from(entries, (entry) => entry.map(literal).join(": ")).join(", ")}}`;
  if (value instanceof Map) return dictionary(value);
  if (value instanceof Set) return `set(${literal([...value])})`;
  if (kind === "object" && Symbol.iterator in value) return `[${Array.from(value, literal).join(", ")}]`;
  if (value.constructor === Object) return dictionary(Object.entries(value));
  return `"${String(value).replace(/["\\]/g, "\\$&")}"`;
}

function firstItems(count, iterable) {
  const items = [];
  for (const item of count > 0 ? iterable : []) if (items.push(item) === count) break;
  return items;
}

/** Runs the source, and gives the last function that no other calls, its name, and how many there are. */
function load(whole, run) {
  const log = (...values) => console.log(...values);
  Object.assign(globalThis, { print: log, alert: log, module: { exports: {} } });
  // An expression's value would be lost behind the imports that follow it.
  const trailing = /(?:[;,\n]\s*(?:\w+ )?[\w${},]+ ?= ?require\((["'`])[\w:/-]+\1\)[\w.]*)+[;\s]*$/;
  const [imports] = trailing.exec(whole) ?? [""];
  const source = whole.slice(0, whole.length - imports.length);
  if (imports) run(imports.slice(1));
  const isAnonymous = /^(#!.*)?\s*function\s*\*?\s*\(/.test(source);
  const last = run(isAnonymous ? `(${source.replace(/^#!/, "//").replace(/[;\s]*$/, "")}\n)` : source);

  const end = (value) => {
    const at = typeof value === "function" ? source.lastIndexOf(String(value)) : -1;
    return at < 0 ? -1 : at + String(value).length;
  };
  if (typeof last === "function" && end(last) < 0) return [last, "", 1];
  const lookUp = (name) => {
    try {
      return [run(name), name];
    } catch {
      return [null, name];
    }
  };
  const names = source.matchAll(/\bfunction[\s*]+([\w$]+)|([\w$]+)\s*=[^=>]/g);
  const named = Array.from(names, ([, declared, assigned]) => lookUp(declared ?? assigned));
  const all = [[last, ""], ...named].filter(([value]) => end(value) >= 0);
  const isCalled = ([value, name]) =>
    all.some(([other]) => other !== value && String(other).split(/[^\w$]+/).includes(name || "!"));
  // A function that is the source's value may have a name too.
  const hasName = ([value]) => named.some(([other]) => other === value);
  const own = all.filter((it) => it[1] || !hasName(it));
  const rank = (it) => end(it[0]) + (isCalled(it) ? 0 : source.length);
  const [value, name] = own.reduce((best, next) => (rank(next) >= rank(best) ? next : best), own[0] ?? [null, ""]);
  return [value, name, new Set(own.map(([it]) => it)).size];
}

/**
 * Loads a source, and gives the function that answers each request. `run` evaluates a script, `print` writes to
 * standard output, and `complaint` puts an error into words.
 */
function caller(source, { run, print, complaint }) {
  const thrown = (error) => {
    const message = complaint(error);
    const line = /\.[cm]?js:(\d+)/.exec(message)?.[1] ?? 0;
    const summary = error instanceof Error ? error : message;
    return { value: `${THROWN}${line} ${summary}`, message, status: 1 };
  };
  let [answer, ...found] = [null];
  let failure = null;
  try {
    [answer, ...found] = load(source, run);
  } catch (error) {
    failure = thrown(error);
  }
  const takesOne = /^(?:function[\s\w$*]*)?(?:[\w$]+\s*=>|\(\s*(?:[\w$]+|\[[^\]]*\])\s*\))/.test(answer);
  const isVariadic = /^[\s\w$*]*\([\s\w$,]*\.\.\./.test(answer) || /\[native code\]\s*}$/.test(answer);
  const takesOnlyItems = /^[\s\w$*]*\(\s*\.\.\.|^function (max|min|hypot)\(\) {\s*\[native/.test(answer);

  /** The arguments of each call since the last restart, if the referee asks for them. */
  let trace = null;

  /** Disowns what has been printed. */
  function restart() {
    print(START);
    trace &&= [];
  }

  function apply(value, values) {
    trace?.push(literal(values));
    return value(...values);
  }

  /** Gives each function in turn the arguments that it needs. */
  function curry(start, all) {
    let value = start;
    for (const rest = [...all]; rest.length > 0 && isFunction(value); ) {
      value = apply(value, rest.splice(0, Math.max(1, value.length)));
    }
    return value;
  }

  function output(given, parts, varies, _decides, traces, inPlace, take) {
    trace = traces ? [] : null;
    const value = call(given, parts, varies);
    if (traces) return Number(isFunction(value?.next));
    if (inPlace !== null) return given[inPlace];
    return take === null ? value : firstItems(Number(take), value);
  }

  function call(given, parts, varies) {
    const spreads = (answer.length === parts.length && parts.length > 1) || (varies && isVariadic);
    const isLoneList = given.length === 1 && Array.isArray(given[0]);
    const values = spreads ? parts : takesOnlyItems && isLoneList ? given[0] : given;
    if (values.length > 1 && takesOne) {
      let first;
      try {
        first = apply(answer, [values[0]]);
      } catch {}
      if (isFunction(first)) return curry(first, values.slice(1));
      restart();
      return apply(answer, [values]);
    }
    const value = apply(answer, values);
    if (!isFunction(value)) return value;
    restart();
    return curry(answer, parts.length > 0 ? parts : values);
  }

  /** An integer is a number if it fits one, unless the function turns out to want the other kind. */
  function callWithIntegers(request) {
    const fitting = (text) => (Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text));
    for (const integer of [fitting, BigInt]) {
      try {
        return output(...parse(request, integer));
      } catch (error) {
        if (!(error instanceof TypeError && error.message.includes("BigInt"))) throw error;
        restart();
      }
    }
    return output(...parse(request, Number));
  }

  restart();
  return (request) => {
    const reply = { value: "", message: "", status: answer ? 0 : 3 };
    if (!answer) return failure ?? reply;
    try {
      const value = request ? callWithIntegers(request) : found;
      if (trace) reply.value = `${VALUE}1[${[value, ...trace].join(", ")}]`;
      else if (value !== undefined) reply.value = `${VALUE}${value ? 1 : 0}${literal(value)}`;
      return reply;
    } catch (error) {
      return thrown(error);
    }
  };
}

module.exports = caller;
