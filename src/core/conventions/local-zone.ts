import { existsSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { usageError } from '../errors';
import type { Environment } from '../surroundings';
import { MINUTE } from './durations';
import { msg } from './messages';
import { posixZone, type Zone } from './posix-zone';

// Node.js and Bun each misread some forms of TZ, and silently use UTC. So ngkv reads the variable
// as the C library does for `date`, and only once a local time is needed.

const MACHINE_ZONE = '/etc/localtime';
const ZONE_FOLDER = '/usr/share/zoneinfo';
const LARGEST_FILE = 2 ** 20;
const HEADER_BYTES = 44;

/** Where the parts of a zone file's block start, by the counts in its header (RFC 8536). */
function blockAt(file: Buffer, start: number, timeBytes: number) {
  const count = (nth: number): number => file.readUInt32BE(start + 20 + 4 * nth);
  const changes = count(3);
  const times = start + HEADER_BYTES;
  const indexes = times + changes * timeBytes;
  const types = indexes + changes;
  const end = types + count(4) * 6 + count(5) + count(2) * (timeBytes + 4) + count(1) + count(0);
  return { changes, times, indexes, types, end };
}

/** Throws if the file is cut short. Its first block is for 32-bit readers, and is passed over. */
function parseZoneFile(file: Buffer): Zone | undefined {
  if (file.toString('latin1', 0, 4) !== 'TZif') return undefined;
  const { changes, times, indexes, types, end } = blockAt(file, blockAt(file, 0, 4).end, 8);
  const offsetOf = (type: number): number => file.readInt32BE(types + 6 * type) * 1000;
  const first = offsetOf(0);
  const periods = Array.from({ length: changes }, (_, i) => ({
    from: Number(file.readBigInt64BE(times + 8 * i)) * 1000,
    offset: offsetOf(file.readUInt8(indexes + i)),
  }));
  const afterwards = posixZone(file.toString('latin1', end).trim());
  return (time) => {
    const period = periods.findLast(({ from }) => from <= time);
    return afterwards && period === periods.at(-1) ? afterwards(time) : (period?.offset ?? first);
  };
}

function fileZone(path: string): Zone | undefined {
  try {
    const stats = statSync(path);
    const isSmallFile = stats.isFile() && stats.size < LARGEST_FILE;
    return isSmallFile ? parseZoneFile(readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

/** A zone from the runtime's own list. That list takes `CST` for Chicago, so it gets no such name. */
function builtInZone(timeZone: string): Zone | undefined {
  if (!/^[a-z]/i.test(timeZone) || /^(?!PRC)[a-z]{3}$/i.test(timeZone)) return undefined;
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    return (time) => {
      const [, sign = '+', hours = 0, minutes = 0] =
        /GMT([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
      return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
    };
  } catch {
    return undefined;
  }
}

function zoneOf({ TZ, TZDIR }: Environment): Zone | undefined {
  const name = TZ?.replace(/^:/, '') ?? MACHINE_ZONE;
  if (['', 'UTC', 'GMT'].includes(name)) return () => 0;
  if (name === MACHINE_ZONE)
    return fileZone(name) ?? ((time) => -new Date(time).getTimezoneOffset() * MINUTE);
  if (isAbsolute(name)) return fileZone(name);
  const folder = TZDIR || ZONE_FOLDER;
  // Windows and small containers have no zone files.
  return (
    fileZone(join(folder, name)) ??
    posixZone(name) ??
    (existsSync(join(folder, 'UTC')) ? undefined : builtInZone(name))
  );
}

let local: { env: Environment; zone?: Zone | null } = { env: {} };

/** Names the variables that decide the local zone for this run. Nothing is read yet. */
export function setLocalZone(env: Environment): void {
  local = { env };
}

/** The local zone, or `null` if TZ cannot be read. */
export function localZone(): Zone | null {
  if (local.zone === undefined) local.zone = zoneOf(local.env) ?? null;
  return local.zone;
}

/** The same, for work whose result depends on the day. */
export function requireLocalZone(): Zone {
  const zone = localZone();
  if (zone) return zone;
  throw usageError(msg.unknownTz({ zone: local.env.TZ ?? '' }), msg.setTz);
}
