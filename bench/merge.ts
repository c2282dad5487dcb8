import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeFile, ofEach } from '@cocos-mcp/project-model/compare';
import { batch, fileOf } from '../test-support/documents';
import { inProcess } from '../test-support/in-process';
import { copyFixture, scratchFolder } from '../test-support/projects';
import { addPanels, addScene, BIG } from './generate';
import { median, millisecondsOf, type Row, ratioRow } from './row';

const SHAPES: Record<string, (root: string) => Promise<void>> = {
  nodes: (root) => addPanels(root, BIG, 1000),
  async instances(root) {
    await addPanels(root, BIG, 300);
    const coin = (_: unknown, index: number): object => ({
      name: `Coin${index}`,
      prefab: 'db://assets/prefabs/Coin.prefab',
    });
    await addScene(root, BIG, [Array.from({ length: 900 }, coin)]);
  },
};

/** Each side adds a node near the start, which renumbers the file, and sets, moves and deletes others. */
function editsOf(panel: string): Record<string, unknown>[] {
  return [
    { op: 'create', parent: 'Canvas/Panel0', spec: { name: panel, template: 'Button' } },
    { op: 'set', node: `Canvas/${panel}/Item10`, components: { Label: { string: panel } } },
    { op: 'move', node: `Canvas/${panel}/Item20`, index: 0 },
    { op: 'delete', node: `Canvas/${panel}/Item30` },
  ];
}

/** A merge from file to file, against parsing the three and writing one. */
export async function largeMerge(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [shape, fill] of Object.entries(SHAPES)) {
    const [root, folder] = [copyFixture(), scratchFolder()];
    await fill(root);
    const [scene, output] = [fileOf(root, BIG), join(folder, 'merged')];
    const base = readFileSync(scene);
    writeFileSync(join(folder, 'base'), base);
    for (const [side, panel] of Object.entries({ ours: 'Panel1', theirs: 'Panel2' })) {
      writeFileSync(scene, base);
      const { isError, text } = await batch(inProcess(root), BIG, ...editsOf(panel));
      if (isError) throw new Error(text);
      writeFileSync(join(folder, side), readFileSync(scene));
    }
    const merge = (): void => {
      const { content, conflicts } = mergeFile(
        BIG,
        ofEach((side) => readFileSync(join(folder, side))),
      );
      if (conflicts.length > 0) throw new Error('The merge has conflicts.');
      writeFileSync(output, content);
    };
    const copy = (): void => {
      const { ours } = ofEach((side) => JSON.parse(readFileSync(join(folder, side), 'utf8')));
      writeFileSync(output, JSON.stringify(ours, null, 2));
    };
    const [times, floor]: [number[], number[]] = [[], []];
    for (let round = 0; round < 15; round++) {
      times.push(await millisecondsOf(merge));
      floor.push(await millisecondsOf(copy));
    }
    const name = `Merge of ${(base.length / 2 ** 20).toFixed(1)} MB of ${shape}`;
    rows.push(ratioRow(name, median(times), median(floor), 3, 'parse three and write one'));
  }
  return rows;
}
