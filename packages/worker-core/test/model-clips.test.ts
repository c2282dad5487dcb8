import { importModelPart, Project } from '@cocos-mcp/project-model';
import { inProcess } from '@test/in-process';
import { crateFbx, knightDocument, knightGlb } from '@test/models';
import { copyFixture } from '@test/projects';
import { expect, it } from 'vitest';

const root = copyFixture();
const agent = inProcess(root);

/** The value of a track at its key nearest to a time. */
async function trackOf(name: string, content: Buffer, clip: string, path: string, field: string) {
  const asset = `db://assets/${name}`;
  await agent.ok('asset_edit.import', { asset, base64: content.toString('base64') });
  const project = new Project(root);
  const { data } = importModelPart(project, project.assets.byUrl(`${asset}/${clip}.animation`));
  const { times, values } = data._exoticAnimation._nodeAnimations.find(({ _path }) => _path === path)[field];
  const size = values._values.array.length / times.array.length;
  return (time) => {
    const key = times.array.findIndex((each) => Math.abs(each - time) < 0.001);
    return values._values.array
      .slice(key * size, (key + 1) * size)
      .map((value) => Number(value.toFixed(3)) + 0);
  };
}

it('samples an FBX take on its frames', async () => {
  const at = await trackOf('Crate.fbx', Buffer.from(crateFbx()), 'Open', 'Crate/盖子', '_rotation');
  const half = expect.closeTo(Math.SQRT1_2, 2);
  expect([at(0), at(1)]).toEqual([
    [0, 0, 0, 1],
    [half, 0, 0, half],
  ]);
});

it.each([
  ['STEP', [1, 3], [1, 1, 3]],
  // It leaves 1 at a slope of 4, and arrives level at 3.
  ['CUBICSPLINE', [0, 1, 4, 0, 3, 0], [1, 2.407, 3]],
])('turns %s keys of a glTF into straight lines', async (mode, outputs, expected) => {
  const knight = knightDocument();
  const [sampler] = knight.getRoot().listAnimations()[0].listSamplers();
  sampler
    .setInterpolation(mode)
    .getOutput()
    .setArray(Float32Array.from(outputs.flatMap((y) => [0, y, 0])));
  const at = await trackOf(`${mode}.glb`, await knightGlb(knight), 'Wave', 'Hips/Hand', '_position');
  expect([0, 0.5, 1.5].map((time) => at(time)[1])).toEqual(expected);
});
