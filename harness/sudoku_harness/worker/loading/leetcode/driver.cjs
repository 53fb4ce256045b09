// Calls solveSudoku, from the file that is the argument, on each board of standard input.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const readline = require("node:readline");
const vm = require("node:vm");

const path = process.argv[2];

function reply(fields) {
  process.stdout.write(`\x1e${JSON.stringify(fields)}\n`);
}

function thrown(error) {
  const [, after = ""] = String(error?.stack).split(`${path}:`);
  return {
    error: error?.name ?? "Error",
    message: String(error?.message ?? error),
    line: parseInt(after, 10) || 0,
  };
}

function entryPoint() {
  const source = fs.readFileSync(path, "utf8").replace(/^#!.*|^export (default )?/gm, "");
  const last = "return typeof solveSudoku === 'function' ? solveSudoku : undefined";
  const names = ["require", "module", "exports"];
  const run = vm.compileFunction(`${source}\n;${last}`, names, { filename: path });
  const module = { exports: {} };
  const solve = run(createRequire(path), module, module.exports) ?? module.exports.solveSudoku;
  if (!solve) throw { name: "no entry point", message: "it has no function solveSudoku" };
  return solve;
}

function call(solve, line) {
  const size = Math.round(Math.sqrt(line.length));
  const board = Array.from({ length: size }, (_, r) => [...line.slice(r * size, (r + 1) * size)]);
  let returned, failure, end;
  const start = process.hrtime.bigint();
  try {
    returned = solve(board);
    end = process.hrtime.bigint();
  } catch (error) {
    end = process.hrtime.bigint();
    failure = thrown(error);
  }
  reply({ nanoseconds: Number(end - start), board, returned, ...failure });
}

// Output would otherwise queue up in memory while a search that prints is running.
for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);

try {
  const solve = entryPoint();
  reply({ entry: "solveSudoku" });
  readline.createInterface({ input: process.stdin }).on("line", (line) => call(solve, line));
} catch (error) {
  reply(thrown(error));
}
