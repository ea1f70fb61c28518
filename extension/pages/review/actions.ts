import * as v from 'valibot';
import type { Label } from '../../../shared/learning/observation.ts';
import type { Life } from '../../../shared/routing/life.ts';
import { addRule, firstMatch } from '../../../shared/routing/rules.ts';
import { type Route, type Rule, ruleSchema } from '../../../shared/routing/settings.ts';
import { siteName } from '../../../shared/text.ts';
import { toast, toastError } from '../../../shared/ui/toast.tsx';
import { background } from '../../messaging/commands.ts';
import { changeRules } from '../parts/change-rules.ts';

/** A rule holds no longer a sender than this. */
const MAX_SENDER = 300;
const MAX_QUOTED = 50;

const PROMISES: Record<Route, string> = {
  desktop: 'will always stay on the desktop',
  watch: 'will always go to the watch',
  both: 'will always go to the desktop and the watch',
  digest: 'will always wait for the digest',
  mute: 'is muted',
};

export function titleOf({ text, site }: Life): string {
  return text?.title.trim() || siteName(site);
}

/** Its title for use inside a sentence, isolated so that right-to-left text cannot reorder the rest. */
export function quotedTitle(life: Life): string {
  const letters = [...new Intl.Segmenter().segment(titleOf(life))].map(({ segment }) => segment);
  return `“\u2068${letters.slice(0, MAX_QUOTED).join('')}${letters.length > MAX_QUOTED ? '…' : ''}\u2069”`;
}

/** Null takes the correction back. */
export async function correct(life: Life, label: Label | null): Promise<void> {
  await background.correct(life.id, label);
  const message = label ? `Noted: ${quotedTitle(life)} belongs on the ${label}.` : 'Correction removed.';
  toast(message, { undo: () => background.correct(life.id, life.correction) });
}

export function open(life: Life): void {
  if (!life.simulated) background.open(life.id).catch(toastError);
}

/** Its sender must still be known, and one-time codes stay on the desktop whatever such a rule says. */
export function allowsRule(life: Life): boolean {
  return life.text !== null && life.reason !== 'one-time-code';
}

/** Makes a rule that sends everything from this notification's sender along `route`. */
export function alwaysRoute(life: Life, route: Route): void {
  const title = life.text?.title ?? '';
  const rule = v.parse(ruleSchema, {
    id: crypto.randomUUID(),
    site: life.site,
    sender: title.slice(0, MAX_SENDER),
    exactSender: title.length <= MAX_SENDER,
    route,
  });
  changeRules((rules) => addRule(rules, rule), `Rule added: ${quotedTitle(life)} ${PROMISES[route]}.`).catch(
    toastError,
  );
}

/** The rule that would catch this notification if it came again. */
export function ruleFor(life: Life, rules: Rule[]): Rule | undefined {
  return life.text ? firstMatch(rules, { ...life, ...life.text }) : undefined;
}
