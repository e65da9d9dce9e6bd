// The baseline: it posts the requests that a file lists, and parses the replies. It checks, shows
// and records nothing.
import { readFileSync } from 'node:fs';
import { postAll } from './post';

async function run(url: string, waves: string[][]): Promise<void> {
  let errors = 0;
  for (const bodies of waves)
    for (const replies of await postAll(url, bodies))
      errors += replies.filter((reply) => reply.error).length;
  // The benchmark looks for this line, so that a refused call cannot pass for a quick one.
  console.log(`errors: ${errors}`);
}

void run(process.env.NODEGET_URL ?? '', JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')));
