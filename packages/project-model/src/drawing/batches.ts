// The draw calls of one frame's UI. The engine joins neighbours in the order of the nodes, while nothing changes.
import { jsonAt } from '../json';
import { SPRITE_FRAME_ID } from '../kinds/image-meta';
import type { Asset } from '../kinds/kind';
import { isLettered } from '../layout/glyphs';
import type { UiLayout } from '../layout/lay-out';
import { seesLayerOf } from '../layout/screen';
import { projectPoint } from '../layout/screen-nodes';
import { typeset } from '../layout/text';
import type { UiComponent, UiNode } from '../layout/ui-node';
import { append } from '../maps';
import type { Project } from '../project/project';
import { areaOf, boundsOf, cornersOf, intersection } from '../space/bounds';
import { DynamicAtlas } from './dynamic-atlas';
import type { Gap } from './solids';
import { type TileLayer, tileLayersOf } from './tiles';

const CHANGES = ['mask', 'layer', 'material', 'texture'] as const;

/** Why a node cannot join the batch before it. */
export type Cause = (typeof CHANGES)[number] | 'canvas' | 'label' | 'renderer';

export interface Batch {
  /** The first that is in it. */
  node: UiNode;
  cause: Cause;
  triangles: number;
  /** One for each camera that has its layer. */
  drawCalls: number;
}

/** What a renderer hands in. Without a texture it shares a batch with nothing, for the reason given. */
interface Piece {
  triangles: number;
  texture?: unknown;
  alone?: Cause;
  /** It ends a batch, and draws nothing itself. */
  isEmpty?: boolean;
}

const [SLICED, TILED, FILLED] = [1, 2, 3];
const RADIAL_FILL = 2;
const [ELLIPSE_MASK, GRAPHICS_MASK] = [1, 2];
const CACHE_AS_BITMAP = 1;
const [SRC_ALPHA, ONE_MINUS_SRC_ALPHA] = [2, 4];

function spriteTriangles({ size }: UiNode, sprite: UiComponent, { userData }: Asset): number {
  const type = sprite.number('_type');
  const range = Math.min(1, Math.abs(sprite.number('_fillRange')));
  if (type === FILLED) return sprite.number('_fillType') === RADIAL_FILL ? Math.ceil(4 * range) : 2;
  if (type !== TILED) return type === SLICED ? 18 : 2;
  const tiles = (length: number, side: string, low: string, high: string): number => {
    const border = Number(userData[low] ?? 0) + Number(userData[high] ?? 0);
    return (
      Math.ceil(Math.max(0, Math.abs(length) - border) / Math.max(1, Number(userData[side]) - border)) +
      (border > 0 ? 2 : 0)
    );
  };
  return (
    2 *
    tiles(size[0], 'width', 'borderLeft', 'borderRight') *
    tiles(size[1], 'height', 'borderTop', 'borderBottom')
  );
}

/** Another blend than the usual one gives a renderer a material of its own. */
function materialOf(node: UiNode): unknown {
  const renderer = node.component('cc.UIRenderer');
  if (!renderer) return undefined;
  const isUsual =
    renderer.number('_srcBlendFactor') === SRC_ALPHA &&
    renderer.number('_dstBlendFactor') === ONE_MINUS_SRC_ALPHA;
  return renderer.asset('_customMaterial') ?? (isUsual ? renderer.flag('_useGrayscale') || undefined : node);
}

export class Batches {
  readonly all: Batch[] = [];
  readonly gaps: Gap[] = [];
  private readonly atlas: DynamicAtlas;

  constructor(
    private readonly project: Project,
    private readonly layout: UiLayout,
    nodes: UiNode[],
  ) {
    const cleansUp = jsonAt(project.settings.stored('engine'), 'macroConfig', 'CLEANUP_IMAGE_CACHE') === true;
    this.atlas = new DynamicAtlas(project, !cleansUp);
    const maps = tileLayersOf(project, nodes);
    const drawn = nodes.filter(({ inRenderRoot, worldOpacity }) => inRenderRoot && worldOpacity > 0);
    // Each root draws all that is below it, so what is inside two is drawn twice.
    const byRoot = new Map<UiNode | undefined, UiNode[]>();
    const rootOf = (node?: UiNode): UiNode | undefined =>
      node?.closest((step) => step.component('cc.RenderRoot2D'));
    for (const node of drawn) {
      append(byRoot, rootOf(node), node);
      for (let root = rootOf(rootOf(node)?.parent); root; root = rootOf(root.parent))
        append(byRoot, root, node);
    }
    for (const members of byRoot.values()) this.walk(members, maps);
  }

  private walk(nodes: UiNode[], maps: Map<UiNode, TileLayer[] | string>): void {
    const { cameras } = this.layout;
    let last: { state: Partial<Record<Cause, unknown>>; alone?: Cause } | undefined;
    for (const node of nodes) {
      const mask = node.closest((step) => step.component('cc.Mask'));
      const times = cameras.length > 0 ? cameras.filter((camera) => seesLayerOf(camera, node)).length : 1;
      for (const { triangles, texture, alone, isEmpty } of this.piecesOf(node, maps.get(node))) {
        const state = { mask, layer: node.layer, material: materialOf(node), texture };
        const changed = CHANGES.find((key) => last?.state[key] !== state[key]);
        // What follows a batch of one is put down to that.
        const cause = last ? (alone ?? last.alone ?? changed) : 'canvas';
        if (cause) this.all.push({ node, cause, triangles: 0, drawCalls: isEmpty ? 0 : times });
        (this.all.at(-1) as Batch).triangles += triangles * times;
        last = { state, alone };
      }
    }
  }

  private piecesOf(node: UiNode, layers: TileLayer[] | string | undefined): Piece[] {
    const [mask, sprite, label, rich] = ['Mask', 'Sprite', 'Label', 'RichText'].map((name) =>
      node.component(`cc.${name}`),
    );
    if (mask) {
      const type = mask.number('_type');
      const shape = type === ELLIPSE_MASK ? mask.number('_segments') - 2 : type === GRAPHICS_MASK ? 0 : 2;
      // One call clears the stencil, and one fills it.
      return [2, shape].map((triangles) => ({ triangles, alone: 'mask', isEmpty: triangles === 0 }));
    }
    if (sprite) {
      const frame = this.project.assets.byUuid(sprite.asset('_spriteFrame') ?? '');
      const triangles = frame ? spriteTriangles(node, sprite, frame) : 0;
      return frame && triangles > 0 ? [{ triangles, texture: this.atlas.textureFor(frame) }] : [];
    }
    if (label) return label.text('_string') === '' ? [] : [this.labelPiece(node, label)];
    if (rich) return this.richPieces(node, rich);
    if (Array.isArray(layers)) return layers.flatMap((layer) => this.tilePieces(layer));
    const other = node.component('cc.UIRenderer') ?? node.component('cc.TiledMap');
    if (other) this.gaps.push({ what: other.name, where: node.path });
    // A Graphics is empty until a script draws on it, and the mesh of a UIMeshRenderer is counted as one.
    const isEmpty = !other || other.is('cc.Graphics');
    return other || node.component('cc.UIMeshRenderer') ? [{ triangles: 0, alone: 'renderer', isEmpty }] : [];
  }

  private labelPiece(node: UiNode, label: UiComponent): Piece {
    if (!isLettered(label)) {
      const texture =
        label.number('_cacheMode') === CACHE_AS_BITMAP ? this.atlas.pageFor(node, node.size) : undefined;
      return { triangles: 2, texture, alone: texture === undefined ? 'label' : undefined };
    }
    const letters = typeset(node, label)
      .lines.flatMap(({ glyphs }) => glyphs)
      .filter(({ lacking }) => !lacking);
    const font = label.font?.sheetSize ? label.font.asset : undefined;
    const frame = this.project.assets.byUuid(
      String(font?.userData.spriteFrameUuid ?? `${font?.userData.textureUuid}@${SPRITE_FRAME_ID}`),
    );
    return {
      triangles: 2 * letters.length,
      texture: frame ? this.atlas.textureFor(frame) : (font ?? 'letters'),
    };
  }

  /** Each run of one style on a line is a Label. */
  private richPieces(node: UiNode, text: UiComponent): Piece[] {
    const runs = typeset(node, text).lines.flatMap(({ glyphs }) =>
      glyphs.filter(({ style }, place) => style !== glyphs[place - 1]?.style),
    );
    return runs.map(({ style: { image } }) =>
      image?.frame
        ? { triangles: 18, texture: this.atlas.textureFor(image.frame) }
        : { triangles: 2, alone: 'label' },
    );
  }

  private tilePieces({ node, tiles }: TileLayer): Piece[] {
    const camera = this.layout.cameras.find((each) => seesLayerOf(each, node));
    const isCulled =
      camera &&
      node
        .closest((step) => step.component('cc.TiledMap'))
        ?.component('cc.TiledMap')
        ?.flag('_enableCulling');
    return tiles.flatMap(({ image, rect }) => {
      const corners = isCulled
        ? cornersOf(rect).flatMap((corner) => [projectPoint({ node, camera }, corner) ?? corner])
        : [];
      return isCulled && areaOf(intersection(boundsOf(corners), [0, 0, ...this.layout.screen])) === 0
        ? []
        : { triangles: 2, texture: image };
    });
  }
}
