import type { Screenshot } from '@cocos-mcp/worker-core';
import { BrowserWindow, type Rectangle } from 'electron';

/** Wider pictures cost a model more and show it no more. */
const MAX_WIDTH = 1280;

/** Runs in a window. Panels sit inside nested shadow roots, which one selector cannot cross. */
const FIND_SCENE_PANEL = `(() => {
  const roots = [document];
  for (const root of roots) {
    const panel = root.querySelector('panel-frame[name=scene]');
    if (panel) {
      const { x, y, width, height } = panel.getBoundingClientRect();
      return { x, y, width, height };
    }
    for (const element of root.querySelectorAll('*')) if (element.shadowRoot) roots.push(element.shadowRoot);
  }
  return null;
})()`;

/** No message captures the scene view, so this takes its pixels from the window. Nothing when none are visible. */
export async function captureSceneView(): Promise<Screenshot | undefined> {
  for (const window of BrowserWindow.getAllWindows()) {
    if (!window.isVisible() || window.isMinimized()) continue;
    const { webContents } = window;
    const box: Rectangle | null = await webContents.executeJavaScript(FIND_SCENE_PANEL);
    if (!box || box.width < 1 || box.height < 1) continue;
    const scaled = (length: number): number => Math.round(length * webContents.getZoomFactor());
    const whole = await webContents.capturePage({
      x: scaled(box.x),
      y: scaled(box.y),
      width: scaled(box.width),
      height: scaled(box.height),
    });
    if (whole.isEmpty()) continue;
    const image = whole.getSize().width > MAX_WIDTH ? whole.resize({ width: MAX_WIDTH }) : whole;
    return { png: image.toPNG().toString('base64'), ...image.getSize() };
  }
  return undefined;
}
