// What the bundle takes for the package `niblick`: all but `balance`, which would else be part of the first load.

export * as battle from "../../bindings/js/dist/battle.js";
export * as lightning from "../../bindings/js/dist/lightning.js";
export * as road from "../../bindings/js/dist/road.js";
