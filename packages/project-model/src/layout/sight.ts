import type { Project } from '../project/project';
import { type Box, movedBox } from '../space/box';
import type { Sight } from '../space/camera';
import type { Body } from '../space/world';
import type { SceneTree } from '../tree/scene-tree';
import { layOut } from './lay-out';
import type { UiCamera } from './screen';

/** As the engine culls: a camera needs all of a node's layers. */
export function hasLayerOf({ component }: UiCamera, { renderer }: Pick<Body, 'renderer'>): boolean {
  const [visibility, layer] = [component.number('_visibility'), Number(renderer.node.fields._layer) | 0];
  return (visibility & layer) === layer || (visibility & Number(renderer.fields._visFlags)) !== 0;
}

/** What a scene's cameras see of its 3D content, at the design resolution. */
export class Cameras {
  /** None for a prefab, which is seen by the cameras of the scene that it is put in. */
  readonly all: UiCamera[];
  /** Those that no Canvas has placed. */
  readonly ofWorld: UiCamera[];

  constructor(project: Project, tree: SceneTree) {
    const { width, height } = project.settings.designResolution();
    this.all = tree.root.isScene ? layOut(project, tree, [width, height]).cameras : [];
    this.ofWorld = this.all.filter(({ ofCanvas }) => !ofCanvas);
  }

  sightOf(camera: UiCamera, body: Body): Sight | 'layer' {
    return hasLayerOf(camera, body) ? camera.view.sightOf(movedBox(body.box, body.matrix)) : 'layer';
  }

  see(body: Body): boolean {
    return this.all.some((camera) => this.sightOf(camera, body) === 'seen');
  }

  /** Whether a place is in view, whatever is put there. */
  cover(box: Box): boolean {
    return (this.ofWorld.length > 0 ? this.ofWorld : this.all).some(
      ({ view }) => view.sightOf(box) === 'seen',
    );
  }
}
