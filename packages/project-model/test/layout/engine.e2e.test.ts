import { engines } from '@test/engine-recorded';
import { copyCorpusProject, hasCorpus } from '@test/projects';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Project } from '../../src/index';
import type { Pair } from '../../src/space';
import { CASES } from './cases';
import { compareWithEngine } from './compare';
import { canvas, type NodeCase, UiProject } from './ui-project';

const PHONE: Pair = [2340, 1080];
const TABLET: Pair = [1536, 2048];

async function differences(startEngine, project: Project, urls: string[], resolutions: Pair[]) {
  const engine = await startEngine(project.root);
  onTestFinished(() => engine.close());
  const found: string[] = [];
  let compared = 0;
  for (const url of urls) {
    for (const resolution of resolutions) {
      const result = await compareWithEngine(engine, project, url, resolution);
      found.push(...result.differences);
      compared += result.compared;
    }
  }
  expect(compared).toBeGreaterThan(urls.length);
  return found;
}

const number = (min: number, max: number) => fc.integer({ min, max });
const pair = <T>(of: fc.Arbitrary<T>) => fc.tuple(of, of);
const margin = number(-20, 40);
const widget = fc.record({
  _alignFlags: number(0, 63),
  _alignMode: fc.constantFrom(0, 2),
  ...Object.fromEntries(
    ['_left', '_right', '_top', '_bottom', '_horizontalCenter', '_verticalCenter'].map((key) => [
      key,
      margin,
    ]),
  ),
});
const layout = fc.record({
  _layoutType: number(1, 3),
  _resizeMode: number(0, 2),
  _constraint: number(0, 2),
  _constraintNum: number(1, 3),
  _affectedByScale: fc.boolean(),
  _isAlign: fc.boolean(),
  ...Object.fromEntries(
    ['_startAxis', '_verticalDirection', '_horizontalDirection'].map((key) => [key, number(0, 1)]),
  ),
  ...Object.fromEntries(
    ['_paddingLeft', '_paddingRight', '_paddingTop', '_paddingBottom', '_spacingX', '_spacingY'].map(
      (key) => [key, number(0, 15)],
    ),
  ),
});
const randomNode = (depth: number): fc.Arbitrary<NodeCase> =>
  fc.record({
    name: fc.constant('N'),
    at: pair(number(-200, 200)),
    size: pair(number(10, 150 * (depth + 1))),
    anchor: pair(fc.constantFrom(0, 0.25, 0.5, 1)),
    scale: pair(fc.constantFrom(1, 1, 0.5, -1, 2)),
    angle: fc.constantFrom(0, 0, 30),
    with: fc.record({ Widget: widget, Layout: layout }, { requiredKeys: [] }),
    children: depth > 0 ? fc.array(randomNode(depth - 1), { maxLength: 6 }) : fc.constant([]),
  });

describe.each(engines('UI rectangles against the real engine'))(
  'rectangles are within a pixel of %s',
  (_, { startEngine, isReal }) => {
    it.each([
      [true, false],
      [false, true],
      [true, true],
      [false, false],
    ])('in the written cases, with fitWidth %s and fitHeight %s', async (fitWidth, fitHeight) => {
      const project = new UiProject({ fitWidth, fitHeight });
      const urls = CASES.map(([, scene]) => project.add([scene]));
      expect(await differences(startEngine, project, urls, [[1280, 960], PHONE])).toEqual([]);
    });

    it('in random nests of Widgets and Layouts', async () => {
      const project = new UiProject();
      const urls = fc
        .sample(randomNode(2), { seed: 7, numRuns: 60 })
        .map((node) => project.add([canvas([node])]));
      expect(await differences(startEngine, project, urls, [PHONE])).toEqual([]);
    });

    if (!isReal) return;
    describe.runIf(hasCorpus('UI rectangles of real projects'))('in real projects', () => {
      it.each([
        ['tiny_games', /./],
        ['CocosMLib', /uiPrefab|scenes/],
        ['cocos-test-projects', /cases\/ui\/(0[45]|1[25]|23)\./],
      ])('%s', async (name, filter) => {
        const project = new Project(copyCorpusProject(name));
        const urls = project.documents
          .assets()
          .map(({ url }) => url)
          .filter((url) => filter.test(url));
        const { width, height } = project.settings.designResolution();
        expect(await differences(startEngine, project, urls, [[width, height], PHONE, TABLET])).toEqual([]);
      });
    });
  },
);
