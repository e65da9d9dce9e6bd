// Fails unless the English and the Chinese text have the same sentences. The build runs it.
import { helpText, TOPICS, type Translation } from '../src/core/language';
import { CHINESE_FILE, ENGLISH_FILE, sourceFiles } from './build/chinese';
import { helpTexts } from './build/help-texts';

function codesOf(topics: Iterable<Translation>): string[] {
  return [...topics].flatMap(([topic, sentences]) =>
    Object.keys(sentences).map((name) => `${topic}.${name}`),
  );
}

for (const file of sourceFiles(ENGLISH_FILE)) require(file);
const english = new Set([...codesOf(TOPICS), ...helpTexts().map((text) => helpText(text).code)]);
const chinese = new Set<string>();
const problems: string[] = [];

for (const code of codesOf(sourceFiles(CHINESE_FILE).map((file) => require(file).default))) {
  if (!english.has(code)) problems.push(`There is no English for ${code}`);
  if (chinese.has(code)) problems.push(`There are two translations of ${code}`);
  chinese.add(code);
}
for (const code of english)
  if (!chinese.has(code)) problems.push(`There is no Chinese for ${code}`);
if (problems.some((problem) => problem.includes(' help.')))
  problems.push("Translate each string of a command's definition in the help.zh.ts beside it.");

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
