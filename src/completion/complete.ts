import type { Context } from '../cli/context';

export async function complete(_words: string[], _context: Context): Promise<void> {}
