import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attempt, ModelError, Project } from '../../src';
import { importedMeta } from '../../src/assets';
import { CocosDocument } from '../../src/documents/document';
import { doubtAboutSettings } from '../../src/models/agreement';
import { sizeOfBox } from '../../src/space/box';
import { SceneTree } from '../../src/tree';

const FOLDER = process.env.COCOS_MCP_MODELS ?? '';
if (!FOLDER)
  console.warn("Skipped the comparison with Creator's imports of models: COCOS_MCP_MODELS is not set.");

const TOLERANCE = 0.001;

/** Every model of every project in the folder. Only `models.read` is asked, which never looks in `library/`. */
function realModels() {
  return readdirSync(FOLDER).flatMap((name) => {
    const project = new Project(join(FOLDER, name));
    const inLibrary = ({ uuid }) =>
      project.files.text(join(project.root, 'library', uuid.slice(0, 2), `${uuid}.json`));
    return project.assets
      .all()
      .filter(({ importer }) => importer === 'fbx' || importer === 'gltf')
      .map((asset) => ({
        label: `${name} ${asset.url}`,
        asset,
        inLibrary,
        ours: project.models.read(asset),
      }));
  });
}

function nodesOf(document) {
  return new SceneTree(document, () => 'missing').nodes();
}

function outline(document) {
  const uuids = (value) => [value ?? []].flat().map((link) => link?.__uuid__ ?? null);
  return nodesOf(document).map((node) => ({
    ...{ path: node.path, fileId: node.fileId, active: node.active, layer: node.fields._layer },
    components: node.components.map(({ type, fileId, fields }) => ({
      ...{ type, fileId, skinningRoot: fields._skinningRoot?.path, playOnLoad: fields.playOnLoad },
      links: ['_mesh', '_materials', '_skeleton', '_clips', '_defaultClip'].map((field) =>
        uuids(fields[field]),
      ),
      sockets: fields._sockets?.map(({ path, target }) => [path, target.path]),
    })),
  }));
}

const numbers = (value) => ['x', 'y', 'z', 'w'].flatMap((axis) => value[axis] ?? []);
const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

/** Each as a share of the length that Creator has. A position near 0 is held to a micrometre. */
function transformErrors(ours, creators) {
  return nodesOf(creators).flatMap(({ path, fields }, place, _all, own = ours[place].fields) =>
    ['_lpos', '_lrot', '_lscale'].map((field) => {
      const [a, b] = [numbers(own[field]), numbers(fields[field])];
      const apart = Math.min(
        distance(a, b),
        field === '_lrot'
          ? distance(
              a,
              b.map((value) => -value),
            )
          : Infinity,
      );
      return { what: `${path} ${field} ${a} for ${b}`, error: apart / Math.max(Math.hypot(...b), 0.001) };
    }),
  );
}

describe.skipIf(!FOLDER)('real models', () => {
  const models = FOLDER ? realModels() : [];
  const known = models.filter(({ ours }) => typeof ours !== 'string');

  test("nodes, fileIds, references, transforms and bounds are those in Creator's library", () => {
    const errors = [];
    let [compared, nodes] = [0, 0];
    for (const { label, asset, inLibrary, ours } of known) {
      const text = inLibrary(asset.subAssets.find(({ type }) => type === 'cc.Prefab'));
      if (!text) continue;
      const creators = new CocosDocument(label, text);
      expect.soft(outline(ours.prefab), label).toEqual(outline(creators));
      if (nodesOf(ours.prefab).length !== nodesOf(creators).length) continue;
      const found = transformErrors(nodesOf(ours.prefab), creators);
      for (const mesh of asset.subAssets.filter(({ type }) => type === 'cc.Mesh')) {
        const { minPosition, maxPosition } = JSON.parse(inLibrary(mesh))._struct;
        const box = [numbers(minPosition), numbers(maxPosition)];
        const apart = distance(ours.model.meshes[mesh.userData.gltfIndex].box.flat(), box.flat());
        found.push({ what: mesh.url, error: apart / Math.hypot(...sizeOfBox(box)) });
      }
      errors.push(...found.map((each) => ({ ...each, label })));
      compared++;
      nodes += nodesOf(creators).length;
    }
    const unknown = models.flatMap(({ ours }) =>
      typeof ours === 'string' ? ours.replace(/.*? holds: /, '') : [],
    );
    console.log({
      models: models.length,
      compared,
      nodes,
      worst: Math.max(...errors.map(({ error }) => error)),
    });
    console.log(
      [...new Set(unknown)]
        .map((reason) => `${unknown.filter((each) => each === reason).length}: ${reason}`)
        .join('\n'),
    );
    expect(errors.filter(({ error }) => !(error <= TOLERANCE))).toEqual([]);
    expect(compared).toBeGreaterThanOrEqual(30);
  });

  test('a first import has the sub-assets that Creator gave', () => {
    let compared = 0;
    const renamed = [];
    for (const { label, asset } of models) {
      const theirs = JSON.parse(readFileSync(`${asset.path}.meta`, 'utf8'));
      const { dumpMaterials, fbx, animationImportSettings: takes = [] } = theirs.userData;
      // These metas were made with other settings, or by an importer that named meshes in another way.
      const isOld = theirs.importer === 'fbx' && !/^2\.3\.1[34]$/.test(theirs.ver);
      if (isOld || dumpMaterials || doubtAboutSettings(theirs) || fbx?.matchMeshNames === false) continue;
      const meta = attempt(() => importedMeta(asset.url, readFileSync(asset.path), asset.uuid));
      if (meta instanceof ModelError || !meta.userData.assetFinder) continue;
      const ids = ({ subMetas }, importers) =>
        Object.values(subMetas)
          .flatMap(({ importer, id, name }) => (importers.test(importer) ? `${id} ${name}` : []))
          .sort();
      expect.soft(ids(meta, /mesh|skeleton|material/), label).toEqual(ids(theirs, /mesh|skeleton|material/));
      // The prefab and clips of a renamed file keep their ids.
      const isRenamed = ids(meta, /scene/).join() !== ids(theirs, /scene/).join();
      if (isRenamed) renamed.push(label);
      expect
        .soft(ids(theirs, /texture|image/), label)
        .toEqual(expect.arrayContaining(ids(meta, /texture|image/)));
      const ownTakes = meta.userData.animationImportSettings ?? [];
      expect
        .soft(
          ownTakes.map(({ name }) => name),
          label,
        )
        .toEqual(takes.map(({ name }) => name));
      for (const [place, { splits, duration }] of ownTakes.entries()) {
        if (!fbx?.animationBakeRate && fbx?.preferLocalTimeSpan !== false)
          expect
            .soft(
              Math.abs(duration / takes[place].duration - 1),
              `${label} ${duration} ${takes[place].duration}`,
            )
            .toBeLessThan(TOLERANCE);
        const same = takes[place].splits.find(({ name }) => name === splits[0].name);
        if (same?.previousId && !isRenamed) expect.soft(splits[0].previousId, label).toBe(same.previousId);
      }
      compared++;
    }
    console.log({ firstImports: compared, renamed });
    expect(renamed.length).toBeLessThan(compared / 20);
    expect(compared).toBeGreaterThanOrEqual(30);
  }, 300_000);
});
