import { writeFileSync } from 'node:fs';
import { references } from './references';

for (const [path, text] of Object.entries(references())) writeFileSync(path, text);
