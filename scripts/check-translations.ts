// Fails unless the English and the Chinese text have the same sentences. The build runs it.
import { TOPICS, type Translation } from '../src/core/language';
import { CHINESE_FILE, ENGLISH_FILE, sourceFiles } from './build/chinese';

function codesOf(topics: Iterable<Translation>): Set<string> {
  return new Set(
    [...topics].flatMap(([topic, sentences]) =>
      Object.keys(sentences).map((name) => `${topic}.${name}`),
    ),
  );
}

for (const file of sourceFiles(ENGLISH_FILE)) require(file);
const english = codesOf(TOPICS);
const chinese = codesOf(
  sourceFiles(CHINESE_FILE)
    .map((file) => require(file).default)
    .filter(([topic]) => topic !== 'help'),
);

const problems = [
  ...[...english].flatMap((code) => (chinese.has(code) ? [] : `There is no Chinese for ${code}`)),
  ...[...chinese].flatMap((code) => (english.has(code) ? [] : `There is no English for ${code}`)),
];
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
