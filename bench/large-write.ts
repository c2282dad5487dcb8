import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileOf, revisionOf } from '../test-support/documents';
import { copyFixture, scratchFolder } from '../test-support/projects';
import { serve } from '../test-support/serve';
import { addPanels, BIG } from './generate';
import { callTool, toolCall } from './http';
import { median, millisecondsOf, type Row, ratioRow } from './row';

/** One verified `set` over HTTP, against reading, parsing, stringifying and writing the same file. */
export async function largeWrite(): Promise<Row[]> {
  const root = copyFixture();
  await addPanels(root, BIG, 1900);
  const [path, copy] = [fileOf(root, BIG), join(scratchFolder(), 'copy.scene')];
  const served = await serve(root);
  try {
    let expectedRevisions = { [BIG]: await revisionOf(served, BIG) };
    const [ours, floor]: [number[], number[]] = [[], []];
    for (let round = 0; round < 25; round++) {
      const ops = [
        { op: 'set', node: 'Canvas/Panel7/Item10', components: { Label: { string: `Round ${round}` } } },
      ];
      const body = toolCall('scene_edit.batch', {
        projectId: served.projectId,
        document: BIG,
        ops,
        expectedRevisions,
      });
      ours.push(
        await millisecondsOf(async () => {
          expectedRevisions = JSON.parse(await callTool(served.home.port, body)).revisions;
        }),
      );
      floor.push(
        await millisecondsOf(() =>
          writeFileSync(copy, JSON.stringify(JSON.parse(readFileSync(path, 'utf8')), null, 2)),
        ),
      );
    }
    const megabytes = (statSync(path).size / 2 ** 20).toFixed(1);
    return [
      ratioRow(
        `One set in a ${megabytes} MB document`,
        median(ours),
        median(floor),
        3,
        'parse, stringify and write',
      ),
    ];
  } finally {
    await served.close();
  }
}
