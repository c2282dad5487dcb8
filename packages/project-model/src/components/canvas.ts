import type { Behaviours } from './behaviour';
import { partAt } from './parts';

export const canvas: Behaviours = {
  'cc.Canvas': {
    overwrites({ fields }) {
      const camera = fields._alignCanvasWithScreen ? partAt(fields._cameraComponent) : undefined;
      const cure = 'Switch alignCanvasWithScreen off.';
      return [
        { target: camera?.component('cc.Camera'), field: '_orthoHeight', cure },
        { target: camera, field: '_lpos', members: ['x', 'y', 'z'], cure },
      ];
    },
  },
};
