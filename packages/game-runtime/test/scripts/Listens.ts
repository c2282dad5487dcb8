// A project script that notes the input that reaches each scene, from its start() on.
import * as cc from 'cc';

const tens = (value: number): number => Math.round(value / 10) * 10;

@cc._decorator.ccclass('Listens')
class Listens extends cc.Component {
  keys = 0;
  mouse: string[] = [];
  /** The fingers that are down, as `id@x`. */
  down = '';
  /** Between the two fingers of one event. */
  gap = 0;

  start(): void {
    this.listen('on');
  }

  onDestroy(): void {
    this.listen('off');
  }

  private listen(method: 'on' | 'off'): void {
    cc.input[method]('keydown', this.onKey, this);
    for (const phase of ['down', 'move', 'up']) cc.input[method](`mouse-${phase}`, this.onMouse, this);
    for (const phase of ['start', 'move', 'end']) cc.input[method](`touch-${phase}`, this.onTouch, this);
  }

  private onKey(): void {
    this.keys++;
  }

  private onMouse(event: cc.EventMouse): void {
    this.mouse.push(`${event.type.slice('mouse-'.length)} ${event.getButton()}`);
  }

  private onTouch(event: cc.EventTouch): void {
    const xOf = (touch: cc.Touch): number => touch.getUILocation().x;
    this.down = String(event.getAllTouches().map((touch) => `${touch.getID()}@${tens(xOf(touch))}`));
    const [left, right] = event.getTouches();
    if (right) this.gap = tens(xOf(right) - xOf(left));
  }
}

cc.director.on(cc.Director.EVENT_AFTER_SCENE_LAUNCH, () => cc.find('Canvas')?.addComponent(Listens));
