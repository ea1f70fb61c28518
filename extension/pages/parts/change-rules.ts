import type { Rule } from '../../../shared/routing/settings.ts';
import { toast } from '../../../shared/ui/toast.tsx';
import { applySettings } from '../hooks/use-settings.tsx';

/** Takes back one change and keeps those made since, such as a "Less like this" from the phone. */
function undone(now: Rule[], before: Rule[], after: Rule[]): Rule[] {
  const added = after.filter((rule) => !before.includes(rule)).map(({ id }) => id);
  return before.reduce(
    (rules, rule, index) => (after.includes(rule) ? rules : rules.toSpliced(index, 0, rule)),
    now.filter(({ id }) => !added.includes(id)),
  );
}

/** Adds, replaces or removes rules, and says so in a toast with undo. Rejects with the cause. */
export async function changeRules(change: (rules: Rule[]) => Rule[], message: string): Promise<void> {
  let before: Rule[] = [];
  let after: Rule[] = [];
  await applySettings(({ rules }) => {
    [before, after] = [rules, change(rules)];
    return { rules: after };
  });
  toast(message, { undo: () => applySettings(({ rules }) => ({ rules: undone(rules, before, after) })) });
}
