import type { NodeSpec } from '@cocos-mcp/contract';
import { FILL_PARENT, sprite, uiImage, uiNode } from './parts';

export interface Size {
  width: number;
  height: number;
}

/** The layers UI_2D and UI_3D. */
const UI_LAYERS = (1 << 25) | (1 << 23);

/** A Canvas that fills the screen. By default its camera draws over whatever other cameras drew. */
export function canvas({ width, height }: Size, camera: Record<string, unknown> = {}): NodeSpec {
  return uiNode('Canvas', {
    position: [width / 2, height / 2, 0],
    size: [width, height],
    components: { Canvas: { cameraComponent: './Camera' }, Widget: FILL_PARENT },
    children: [
      {
        name: 'Camera',
        layer: 'DEFAULT',
        position: [0, 0, 1000],
        components: {
          Camera: {
            projection: 'ORTHO',
            orthoHeight: height / 2,
            near: 0,
            far: 2000,
            clearColor: '#000000',
            clearFlags: 'DEPTH_ONLY',
            priority: 1000,
            visibility: UI_LAYERS,
            ...camera,
          },
        },
      },
    ],
  });
}

export const UI_TEMPLATES: Record<string, NodeSpec> = {
  Canvas: canvas({ width: 1280, height: 720 }),
  Sprite: uiNode('Sprite', { components: { Sprite: { spriteFrame: uiImage('sprite') } } }),
  SpriteSplash: uiNode('SpriteSplash', { size: [100, 100], components: { Sprite: sprite('sprite_splash') } }),
  Label: uiNode('Label', { components: { Label: { string: 'label', fontSize: 20 } } }),
  RichText: uiNode('RichText', { components: { RichText: {} } }),
  Layout: uiNode('Layout', { size: [100, 100], components: { Layout: {} } }),
  Widget: uiNode('Widget', { size: [100, 100], components: { Widget: {} } }),
  Mask: uiNode('Mask', { size: [100, 100], components: { Mask: {} } }),
  Graphics: uiNode('Graphics', { size: [100, 100], components: { Graphics: {} } }),
  ParticleSystem2D: uiNode('ParticleSystem2D', {
    components: {
      ParticleSystem2D: {
        custom: true,
        spriteFrame: 'db://internal/default_ui/atom.png',
        emissionRate: 60,
        life: 1,
        angleVar: 180,
        speed: 80,
        startSize: 32,
        endSize: 4,
        startColor: '#ffd25a',
        endColor: '#ff502800',
      },
    },
  }),
};
