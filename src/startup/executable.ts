import './certificate-checks';
import { main } from '../main';

// The entry point of the standalone executable.
void main(process.argv.slice(2));
