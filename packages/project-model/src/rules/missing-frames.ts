import { isAnimated, isControl, isForPlayers, isScripted } from '../layout/roles';
import { type LayoutInput, type NodeProblem, problemAt } from './rule';

/** Sprites with nothing to draw. */
export function missingFrames({ project, layout }: LayoutInput): NodeProblem<'not_rendered'>[] {
  return layout.nodes.flatMap((node) => {
    const sprite = node.component('cc.Sprite');
    if (!sprite || !isForPlayers(node)) return [];
    const frame = sprite.asset('_spriteFrame');
    if (frame)
      return project.assets.byUuid(frame)
        ? []
        : problemAt(node, 'not_rendered', `Its Sprite's frame, ${frame}, is missing.`);
    // Clearing the frame is the usual way to take the background off a container.
    const isContainer = node.component('cc.ScrollView') ?? node.component('cc.Layout');
    const getsFrame =
      node.usedByScript || isAnimated(node) || node.closest((step) => step.component('cc.TiledMap'));
    if (isContainer || getsFrame || node.component('cc.EditBox')) return [];
    // A script may reach it by name, and a control or a parent may be meant to show nothing of its own.
    const mayBeMeant =
      isScripted(node) ||
      isControl(node) ||
      node.children.length > 0 ||
      node.parent?.component('cc.ScrollBar');
    return problemAt(node, 'not_rendered', 'Its Sprite has no spriteFrame.', mayBeMeant);
  });
}
