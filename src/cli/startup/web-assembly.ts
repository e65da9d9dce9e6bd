import v8 from 'node:v8';

// The build gives this to undici in place of the global. V8 would start to optimise undici's HTTP
// parser at the first response, and Node.js would not exit until it had: 60 ms, for a parser that
// is fast enough as it is. The flag is set as late as can be, because under it V8 refuses all
// cached code, that of Node.js included.
export default new Proxy(Reflect.get(globalThis, 'WebAssembly'), {
  get(target, name): unknown {
    if (name === 'Module') v8.setFlagsFromString('--liftoff-only');
    return target[name];
  },
});
