import type { Problem, WorkerState } from '@cocos-mcp/contract';
import { reasonInChinese } from './reasons';

export type ViewTexts = typeof en;

const en = {
  language: 'en',
  reason: (reason: string): string => reason,
  states: {
    ready: 'Ready',
    loading: 'Loading',
    compiling: 'Compiling',
    blocked: 'Blocked',
    refused: 'Refused',
  } satisfies Record<WorkerState, string>,
  copy: 'Copy',
  copied: 'Copied',
  none: 'None',
  clients: 'Connect a client',
  clientsNote: 'Put the text into that file in the project folder.',
  orRun: 'Or run this there:',
  facts: (version: string, digest: string, pid: number): string =>
    `version ${version} · contract ${digest} · process ${pid}`,
  otherPort: (port: number): string => `A Manager that starts without --port will use port ${port}.`,
  projects: 'Projects',
  noProjects: 'None. Open a project that has the extension from Cocos Dashboard, or run: cocos-mcp serve DIR',
  modes: { creator: 'Creator', headless: 'headless', game: 'running game' },
  standby: (count: number): string => `${count} on standby`,
  games: 'Running games',
  folderUnknown: 'folder unknown',
  play: 'Play',
  cannotPlay: 'The game cannot be played.',
  needsEngine:
    'Build the project once for the web in Creator, or set COCOS_MCP_ENGINE to the web build of another project.',
  check: 'Check again',
  checking: 'Checking…',
  checkNotRun: 'The check did not run.',
  checkTooLong: 'It takes too long for this page. Run: cocos-mcp check DIR',
  checked: (time: string, errors: number, warnings: number): string =>
    `Checked at ${time}. Errors: ${errors}. Warnings: ${warnings}.`,
  notChecked: 'Not checked:',
  wholeCheck: 'For the whole list and the cures, run: cocos-mcp check DIR',
  problem: (kind: Problem['kind']): string => kind.replaceAll('_', ' '),
  stopped: 'The Manager has stopped. It comes back when a project opens.',
  silent: 'The Manager does not answer. It may be suspended or busy.',
  replaced: 'The Manager has stopped, and another program now has its port.',
};

const PROBLEMS: Record<Problem['kind'], string> = {
  missing_asset: '资源丢失',
  missing_script: '脚本丢失',
  broken_handler: '事件回调无效',
  stale_override: '预制体覆盖已失效',
  duplicate_uuid: 'uuid 重复',
  missing_meta: '缺少 meta 文件',
  orphan_meta: '多余的 meta 文件',
  malformed_prefab: '预制体结构有误',
  bad_reference: '引用无效',
  unreadable: '无法读取',
  script_error: '脚本错误',
  repeated_class: '类名重复',
  orphaned_value: '属性已不存在',
  wrong_value: '属性值有误',
  unset_property: '属性未赋值',
  missing_component: '缺少组件',
  conflicting_components: '组件冲突',
  missing_module: '缺少引擎模块',
  broken_asset: '资源损坏',
  broken_name: '名称或路径无效',
  ignored_value: '属性值不生效',
  unreachable: '无法点击',
  text_overflow: '文本溢出',
  missing_glyph: '字体缺字',
  runtime_error: '运行时错误',
};

const zh: ViewTexts = {
  language: 'zh-CN',
  reason: reasonInChinese,
  states: { ready: '就绪', loading: '加载中', compiling: '编译中', blocked: '已阻塞', refused: '已拒绝' },
  copy: '复制',
  copied: '已复制',
  none: '无',
  clients: '连接客户端',
  clientsNote: '将内容写入项目文件夹中的对应文件。',
  orRun: '或在该文件夹中运行：',
  facts: (version, digest, pid) => `版本 ${version} · 协议 ${digest} · 进程 ${pid}`,
  otherPort: (port) => `不带 --port 启动的 Manager 将使用端口 ${port}。`,
  projects: '项目',
  noProjects: '无。请从 Cocos Dashboard 打开已安装扩展的项目，或运行：cocos-mcp serve DIR',
  modes: { creator: 'Creator', headless: '无编辑器', game: '运行中的游戏' },
  standby: (count) => `${count} 个待命`,
  games: '运行中的游戏',
  folderUnknown: '文件夹未知',
  play: '试玩',
  cannotPlay: '无法试玩此游戏。',
  needsEngine: '请在 Creator 中为 Web 平台构建一次，或将 COCOS_MCP_ENGINE 设为其他项目的 Web 构建目录。',
  check: '重新检查',
  checking: '正在检查…',
  checkNotRun: '检查未能运行。',
  checkTooLong: '耗时过长，请运行：cocos-mcp check DIR',
  checked: (time, errors, warnings) => `检查于 ${time}：${errors} 个错误，${warnings} 个警告。`,
  notChecked: '未检查：',
  wholeCheck: '要查看完整列表和修复方法，请运行：cocos-mcp check DIR',
  problem: (kind) => PROBLEMS[kind] ?? kind,
  stopped: 'Manager 已停止，打开项目后会重新启动。',
  silent: 'Manager 没有响应，可能已被挂起或正忙。',
  replaced: 'Manager 已停止，它的端口现在被其他程序占用。',
};

/** For a language tag, or a browser's list of them, of which the first that we have counts. */
export function viewTextsFor(languages: string = ''): ViewTexts {
  return /\b(zh|en)\b/i.exec(languages)?.[1]?.toLowerCase() === 'zh' ? zh : en;
}
