// Runs the everyday commands once, and saves the code that V8 compiled for them.
import { join } from 'node:path';
import v8 from 'node:v8';
import { runEverydayCommands } from './build/everyday';

const { launch, saveCaches }: typeof import('../src/cli/startup/launch') = require(
  join(process.cwd(), 'dist/launch.js'),
);

// A cache is valid only under the flags that it was made with, and ngkv starts with the defaults.
v8.setFlagsFromString = () => {};
void runEverydayCommands((words, env) => {
  process.env = env;
  return launch(words);
}).then(saveCaches);
