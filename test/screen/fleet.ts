import { DAY, LIMA, OSLO, TOKYO } from '../support';
import { inTerminal } from '../support/terminal';

export const SMALL = { cols: 80, rows: 24 };

export const inDays = (days: number) =>
  new Date(Date.now() + days * DAY).toISOString().slice(0, 10);

export const FLEET = {
  [LIMA]: {
    metadata_name: 'lima-1',
    metadata_price: 9,
    metadata_price_unit: '$',
    metadata_expire_time: '2098-01-15',
  },
  [OSLO]: {
    metadata_name: 'oslo-1',
    metadata_region: 'NO',
    metadata_tags: ['prod'],
    metadata_price: 5,
    metadata_price_unit: '$',
    metadata_expire_time: '2099-01-15',
    private_remark: 'rack-seven',
  },
  [TOKYO]: {
    metadata_name: 'tokyo-1',
    metadata_region: 'JP',
    metadata_price: 2,
    metadata_price_unit: '$',
    metadata_expire_time: inDays(3),
  },
};

/** Opens the screen on the three agents, with the cursor on lima-1. */
export async function openScreen({ ngkv, server }, words = 'ui', options = {}) {
  await server.seed(FLEET);
  const ui = inTerminal(ngkv, words, { ...SMALL, ...options });
  await ui.sees(/\? (help|帮助)/);
  return ui;
}

/** Waits for a question, answers yes, and waits for the outcome. */
export async function agree(ui, outcome = 'Done: ') {
  await ui.sees('y yes');
  ui.type('y');
  return ui.sees(outcome);
}
