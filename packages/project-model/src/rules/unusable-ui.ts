import { attempt, ModelError } from '../errors';
import { layOut } from '../layout/lay-out';
import { screenNodesOf } from '../layout/screen-nodes';
import type { SceneNode } from '../tree/objects';
import { type DocumentInput, type NodeProblem, withCureApart } from './rule';
import { unreachableControls } from './unreachable-controls';
import { unreadableText } from './unreadable-text';

/** What can make a control unreachable or a text unreadable. A Label is judged through its Button or Mask. */
function isSuspect({ components }: SceneNode): boolean {
  return components.some((component) => {
    if (component.type !== 'cc.Label')
      return /^cc\.(Button|Toggle|Slider|EditBox|ScrollView|PageView|Mask|RichText)$/.test(component.type);
    const { _font: font, _overflow: overflow, _string: text } = component.fields;
    return Boolean(font) || overflow === 1 || overflow === 2 || String(text).length > 40;
  });
}

/** The faults of `layout` that no other window would cure, as `check` reports them. */
export function unusableUi({
  project,
  tree,
}: DocumentInput): NodeProblem<'unreachable' | 'text_overflow' | 'missing_glyph'>[] {
  const around = tree.nodes().filter(isSuspect);
  if (around.length === 0) return [];
  // Settings that cannot be read are a problem of their own.
  const design = attempt(() => project.settings.designResolution());
  if (design instanceof ModelError) return [];
  const { width, height } = design;
  const layout = layOut(project, tree, [width, height], undefined, { around });
  const input = { project, layout, screenNodes: screenNodesOf(layout) };
  return [...unreachableControls(input), ...unreadableText(input)].map((problem) =>
    withCureApart({ ...problem, warning: true as const }),
  );
}
