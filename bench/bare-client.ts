// The baseline for bulk writes: it sends the calls that a JSON file lists, and reads, checks and records nothing.
import { readFileSync } from 'node:fs';
import { send } from './rpc';

const { NODEGET_URL: url = '', NODEGET_TOKEN: token = '' } = process.env;
void send({ url, token }, JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')));
