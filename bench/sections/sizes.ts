import type { Bench } from '../bench';
import { fleetCases, namespaceCases, valueCases } from '../cases';
import { agents, largeValues, manyKeys, SETTINGS, writesOf } from '../data';
import { growth } from '../growth';
import { count } from '../report';
import { send } from '../rpc';

export function fleet(bench: Bench): Promise<void> {
  return growth(bench, {
    title: 'Fleets',
    about: 'Each agent has ten keys, and each write changes one key of every agent.',
    sizes: [100, 1000],
    label: (size) => `${count(size)} agents`,
    async prepare(size) {
      const store = agents(size);
      await bench.reset({ ...SETTINGS, ...store });
      return fleetCases(bench, size, store);
    },
  });
}

export function namespace(bench: Bench): Promise<void> {
  return growth(bench, {
    title: 'One large namespace',
    about: 'The values are texts, numbers and small objects.',
    sizes: [2000, 20_000],
    label: (size) => `${count(size)} keys`,
    async prepare(size) {
      const values = manyKeys(size);
      const [key = ''] = Object.keys(values);
      await bench.reset({ app: values });
      return namespaceCases(size, key);
    },
  });
}

export function values(bench: Bench): Promise<void> {
  return growth(bench, {
    title: 'Large values',
    about:
      'One namespace holds three values of this size: a file as base64, an HTML page and a JSON document.',
    sizes: [500_000, 5_000_000],
    label: (bytes) => `${bytes / 1e6} MB`,
    async prepare(bytes) {
      const [first, second] = [largeValues(bytes, 0), largeValues(bytes, 1)];
      await bench.reset({ assets: {} });
      for (const [key, value] of Object.entries(first))
        await send(bench.server, writesOf({ assets: { [key]: value } }));
      return valueCases(bench, first, second);
    },
  });
}
