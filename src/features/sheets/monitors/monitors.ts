import { readJson } from '../../../core/conventions/free-values';
import { CliError, usageError } from '../../../core/errors';
import type { Text } from '../../../core/language';
import { at } from '../../../core/messages';
import { isObject, type Json } from '../../../core/values/json';
import type { Sheet } from '../model';
import { type DateSetting, sheetOfEntries, textOf } from './entries';
import { fromKomari, isKomari } from './komari';
import { msg } from './messages';
import { fromNezha, isNezha } from './nezha';

/** The machines in a reply, which is their list, or holds it, or holds them by UUID. */
function machinesIn(reply: Json): Json[] {
  if (!isObject(reply)) return Array.isArray(reply) ? reply : [];
  const inner = reply.data ?? reply.servers ?? reply.result;
  return inner === undefined ? Object.values(reply) : machinesIn(inner);
}

/** What the program said in place of a list, if it refused. */
function refusalIn(reply: Json): string {
  if (!isObject(reply)) return '';
  if (reply.status === 'error') return textOf(reply.message);
  return textOf(isObject(reply.error) ? reply.error.message : reply.error);
}

function parse(text: string, name: Text): Json {
  try {
    return readJson(text);
  } catch (error) {
    if (!(error instanceof CliError)) throw error;
    throw usageError(at(name, error.text), msg.whatToSave);
  }
}

/** The list of Komari or of Nezha, as a sheet. */
export function parseMonitorList(text: string, name: Text, calendar: DateSetting): Sheet {
  const reply = parse(text, name);
  const refusal = refusalIn(reply);
  if (refusal) {
    throw usageError(msg.refusal({ name, refusal }), msg.logIn);
  }
  const machines = machinesIn(reply);
  if (machines.length === 0) throw usageError(msg.noMachines({ name }), msg.whatToSave);
  if (machines.every(isObject)) {
    const convert = machines.every(isKomari) ? fromKomari : machines.every(isNezha) && fromNezha;
    if (convert) return sheetOfEntries(machines.map((machine) => convert(machine, calendar)));
  }
  throw usageError(msg.otherJson({ name }), msg.whatToSave);
}
