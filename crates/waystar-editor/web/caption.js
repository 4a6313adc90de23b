// The figures and the verdict about a pane, which stand in for the side panel where that is far.

import { find, setText, showFacts } from "./dom.js";
import { showJudgement } from "./words.js";

/** @import {Moment, Subject} from "./reasons.js" */

/**
 * @template {Moment} Scene
 * @param {HTMLElement} pane
 * @param {Subject<Scene>} subject
 * @param {Scene} scene
 */
export function showCaption(pane, subject, scene) {
  setText(find(".title", HTMLElement, pane), subject.titleOf(scene.search));
  showFacts(find("dl", HTMLElement, pane), subject.factsOf(scene).slice(0, 4));
  const { tone, brief } = subject.judge(scene);
  showJudgement(find(".judgement", HTMLElement, pane), { tone, text: brief });
}
