import { run } from './run';

// The entry point of the standalone executable. As a `.ts` file, the bundler would take it for
// CommonJS and wrap every module in a function, which slows the start.
void run(process.argv.slice(2), [process.execPath]);
