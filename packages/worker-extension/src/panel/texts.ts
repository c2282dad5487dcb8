import type { Permission, WorkerState } from '@cocos-mcp/contract';
import { type ViewTexts, viewTextsFor } from '@cocos-mcp/manager/view';
import type { Connection } from './state';

export type Texts = ViewTexts & typeof en;

const en = {
  otherStates: {
    standby: 'Standing by',
    disconnected: 'Not connected',
    silent: 'No answer',
    busy: 'No answer',
    stopped: 'Stopped',
  } satisfies Record<Exclude<Connection, WorkerState>, string>,
  meanings: {
    ready: 'Agents can work on this project.',
    loading: 'Calls wait until Creator is ready.',
    compiling: 'Creator is compiling scripts.',
    blocked: 'A write has not ended. Look for a dialog in Creator.',
    refused: 'Agents cannot use this project.',
    standby: 'Another Worker serves this folder.',
    disconnected: 'There is no Manager yet.',
    silent: 'The Manager does not answer. It may be suspended or busy.',
    busy: 'The Worker does not answer. It may be in the middle of a long call.',
    stopped: 'The Worker is not running. Disable and enable the extension.',
  } satisfies Record<Connection, string>,
  permissions: {
    read: ['Read', 'Scenes, assets, settings and logs'],
    scene: ['Scenes', 'Edit, open and save scenes and prefabs'],
    asset: ['Assets', 'Create, import, move and configure'],
    script: ['Scripts', 'Write scripts, which Creator then runs'],
    delete: ['Delete', 'Delete assets'],
    settings: ['Settings', 'Change project settings'],
    build: ['Build', 'Build and preview'],
    game: ['Game', 'Read and drive a running game'],
  } satisfies Record<Permission, [label: string, meaning: string]>,
  project: 'Project',
  projectId: 'projectId',
  endpoint: 'Endpoint',
  port: 'Port',
  activePort: 'Active',
  desiredPort: 'Desired',
  portPending: 'The desired port takes effect once every project has closed and the Manager starts again.',
  save: 'Save',
  notSaved: 'Not saved.',
  savedBut: 'Saved, but:',
  permissionsTitle: 'What agents may do',
  permissionsNote: 'Stored in settings/cocos-mcp.json. A change applies to the next call.',
  otherProjects: 'Other projects on this Manager',
};

const zh: typeof en = {
  otherStates: {
    standby: '待命',
    disconnected: '未连接',
    silent: '无响应',
    busy: '无响应',
    stopped: '已停止',
  },
  meanings: {
    ready: '智能体可以操作此项目。',
    loading: '调用将等待 Creator 就绪。',
    compiling: 'Creator 正在编译脚本。',
    blocked: '有一次写入尚未结束，请查看 Creator 是否弹出了对话框。',
    refused: '智能体无法使用此项目。',
    standby: '此文件夹正由另一个 Worker 提供服务。',
    disconnected: '尚未连接到 Manager。',
    silent: 'Manager 没有响应，可能已被挂起或正忙。',
    busy: 'Worker 没有响应，可能正在处理耗时较长的调用。',
    stopped: 'Worker 未运行，请禁用后重新启用此扩展。',
  },
  permissions: {
    read: ['读取', '场景、资源、设置和日志'],
    scene: ['场景', '编辑、打开和保存场景与预制体'],
    asset: ['资源', '创建、导入、移动和配置'],
    script: ['脚本', '编写脚本（Creator 会运行它们）'],
    delete: ['删除', '删除资源'],
    settings: ['设置', '修改项目设置'],
    build: ['构建', '构建与预览'],
    game: ['游戏', '读取并操控运行中的游戏'],
  },
  project: '项目',
  projectId: 'projectId',
  endpoint: '服务地址',
  port: '端口',
  activePort: '当前',
  desiredPort: '期望',
  portPending: '所有项目关闭、Manager 重新启动后，期望端口才会生效。',
  save: '保存',
  notSaved: '未保存。',
  savedBut: '已保存，但是：',
  permissionsTitle: '智能体权限',
  permissionsNote: '保存在 settings/cocos-mcp.json 中，从下一次调用起生效。',
  otherProjects: '此 Manager 上的其他项目',
};

export function textsFor(language: string): Texts {
  const shared = viewTextsFor(language);
  return { ...shared, ...(shared.language === 'en' ? en : zh) };
}
