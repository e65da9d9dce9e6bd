import { run } from './run';

// The entry point of the standalone executable.
void run(process.argv.slice(2), [process.execPath]);
