import { startCreator } from '../test-support/creator';
import { batch } from '../test-support/documents';
import type { Row } from './row';

const MENU = 'db://assets/scenes/Menu.scene';
const title = (components: object): Record<string, unknown> => ({
  op: 'set',
  node: 'Canvas/Title',
  components,
});

const TYPOS = [
  title({ Label: { fontSise: 12 } }),
  title({ Lable: { fontSize: 12 } }),
  title({ Label: { fontSize: 'large' } }),
  title({ Label: { horizontalAlign: 'CENTRE' } }),
  { op: 'set', node: 'Canvas/Titel', props: { active: false } },
  { op: 'add_component', node: 'Canvas/Title', component: 'Buton' },
];

const DROPPED: [string, Record<string, unknown>][] = [
  ['set-property', title({ Label: { string: 'Dropped' } })],
  ['create-node', { op: 'create', parent: 'Canvas', spec: { name: 'Dropped' } }],
  ['create-component', { op: 'add_component', node: 'Canvas/Title', component: 'UIOpacity' }],
  ['remove-node', { op: 'delete', node: 'Canvas/Subtitle' }],
  ['set-parent', { op: 'move', node: 'Canvas/Subtitle', parent: 'Canvas/Title' }],
  ['save-scene', title({ Label: { string: 'Unsaved' } })],
];

/** Typos, and editor messages that the simulator acknowledges but drops. None may come back as a success. */
export async function falseSuccesses(): Promise<Row[]> {
  const creator = await startCreator({ scene: MENU });
  try {
    let value = 0;
    for (const op of TYPOS) if (!(await batch(creator, MENU, op)).isError) value++;
    for (const [message, op] of DROPPED) {
      await creator.sim.person.save();
      await creator.sim.fault({ message: `scene/${message}`, kind: 'drop' });
      if ((await batch(creator, MENU, op)).body.status !== 'partial') value++;
    }
    const detail = `of ${TYPOS.length} typos and ${DROPPED.length} dropped writes, simulator`;
    return [{ name: 'Reported as success', value, target: 0, unit: 'calls', detail }];
  } finally {
    await creator.close();
  }
}
