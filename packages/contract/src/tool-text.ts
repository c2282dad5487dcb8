interface ToolText {
  /** Stands before the signatures. */
  lead: string;
  /** The only property descriptions in `tools/list`: those that a first correct call needs. */
  hints?: Record<string, string>;
}

const WRITES = 'Needs expectedRevisions {url:revision} for what exists.';

/** The tools, in the order of `tools/list`. One that has no action is not listed. */
export const TOOL_TEXT: Record<string, ToolText> = {
  system_control: { lead: 'Cocos Creator projects.', hints: { name: 'tool.action' } },
  scene_query: {
    lead: 'Read scenes and prefabs, with their revision.',
    hints: {
      document: 'db://assets/A.scene or uuid',
      node: 'id or full path: Canvas/Title',
      where: '{property:value|{above,below}}',
      select: '["Label.string"]',
      resolutions: '[[1280,720]]',
    },
  },
  scene_edit: {
    lead: 'Edit a scene or prefab; saves and verifies. Values: Inspector names, enum names, "#ff8800", [1,2,0], an asset url, a node path. Button clickEvents:[{target,component,handler}]. Widget:{isAlignTop:true,top:20}. UI: [0,0] is the parent\'s anchor (its centre), y is up, later siblings draw on top; SpriteSplash is a solid colour; check with scene_query picture.',
    hints: {
      document: 'db://assets/A.scene or uuid',
      parent: 'id or full path: Canvas/Title',
      node: 'in place of parent: spec describes this node',
      spec: '{name,template?:Button|Label|SpriteSplash|ScrollView|Cube…,prefab?:url,position?,rotation?,scale?,active?,size?,anchor?,lookAt?:node,standOn?:node,components?:{Label:{string:"Hi"}},children?:[spec]}',
      ops: '{op,…}: create(parent,spec) set(node,props?:{active,position…},components?:{Label:{…}}) move(node,parent?,index?) duplicate(node,name?) delete(node) add_component(node,component,props?) remove_component(node,component)',
      expectedRevisions: '{url:revision} from the last read or write',
    },
  },
  scene_control: { lead: 'Scene and prefab documents.', hints: { document: 'db://assets/A.scene' } },
  prefab_edit: {
    lead: `Prefab instances. ${WRITES}`,
    hints: {
      document: 'the scene or prefab that holds node',
      node: 'id or full path',
      prefab: 'new url',
      overrides: 'ids or Label.string; default all',
    },
  },
  asset_query: { lead: 'Read assets, by db:// url or uuid.' },
  asset_edit: {
    lead: `Change assets and scripts. ${WRITES}`,
    hints: {
      values:
        'image {type,borderTop…}; folder {isBundle,bundleConfigID}; .mtl {effect:"unlit",mainColor…}; .anim {wrapMode,tracks:[{node?,component?,property,keys:[[sec,value]]}],events:[{time,func}]}',
    },
  },
  project_query: { lead: 'Read the project.' },
  project_edit: {
    lead: `Change the project. ${WRITES}`,
    hints: {
      from: 'a missing uuid, an asset, or the old property or handler name',
      to: 'the class, asset or new name',
      class: 'a script class',
      resolve: '{id:ours|theirs}',
      settings:
        '{designResolution:{width,height},layers|physicsGroups|modules:{name:bool},collisions:{group:[group]},gravity,startScene,bundleConfigs:{id:{miniGame:"subpackage"}}}',
    },
  },
  build_control: { lead: 'Run the game; build and preview in Creator.' },
  game_query: { lead: 'Read a running game.' },
  game_control: {
    lead: 'Drive a running game. Nodes by full path or id.',
    hints: {
      inputs:
        '{tap:node|[x,y],button?} {drag,to} {pinch,gap:[from,to]} {key} {text} {call,input}, with frame?,frames?; overlapping presses are fingers',
      watch: 'Canvas/Hero:position.x, A/B:active, A/B:Label.string, A/*:count, tool().x',
      until: '{watch,equals|above|below|exists}',
      expect: 'as until, with frame? or when?:always|ever; default at the end',
    },
  },
};
