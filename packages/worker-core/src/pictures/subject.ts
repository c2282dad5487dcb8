import type { UiLayout, UiNode } from '@cocos-mcp/project-model/layout';
import type { Pair, Rect } from '@cocos-mcp/project-model/space';
import type { OpenDocument } from '../lookup/documents';

export const MAX_LISTED = 8;
export const ASIDE = 'Seen from above and in front, not through a camera of the document.';

/** What a picture is to show. */
export interface Subject extends OpenDocument {
  layout: UiLayout;
  /** Only this subtree, close up. */
  root?: UiNode;
  /** The longer side, in pixels. */
  size: number;
}

export interface Painting {
  painter: 'software' | 'engine';
  /** The engine's version. */
  engine?: string;
  /** In base64. */
  png: string;
  size: Pair;
  shows: Rect;
  /** A picture cannot show what it lacks, so the reply says it. */
  notes: string[];
}

/** What the software painter needs of it. */
export type View = Omit<Subject, 'asset'>;

export function shownNodes({ layout, root }: Pick<View, 'layout' | 'root'>): UiNode[] {
  return layout.nodes.filter((node) => !root || node === root || node.isInside(root));
}

export function has3d(subject: View): boolean {
  return shownNodes(subject).some(
    (node) => node.component('cc.ModelRenderer') ?? node.component('cc.Terrain'),
  );
}

/** The layout does not apply a skew. */
export function isSkewed(node: UiNode): boolean {
  return node.component('cc.UISkew')?.pair('_skew').some(Boolean) ?? false;
}
