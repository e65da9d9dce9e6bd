/**
 * Each file that is loaded costs time, so what most commands need goes together. A group takes what
 * its modules import, unless an earlier one has.
 */
const GROUPS = Object.entries({
  base: /cli[\\/]main\.ts$/,
  definitions: /commands[\\/]root\.ts$/,
  parsing: /cli[\\/]program\.ts$/,
  reading: /commands[\\/]connect\.ts$|server[\\/](reads|read-errors)\.ts$/,
  snapshot: /server[\\/]snapshot\.ts$/,
  writing: /writing[\\/](carry-out|prepare)\.ts$|local[\\/]write-lock\.ts$/,
});

// The bundler takes every priority below zero for the same one.
export const codeSplitting = {
  groups: GROUPS.map(([name, test], i) => ({ name, test, priority: GROUPS.length - i })),
};
