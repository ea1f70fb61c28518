import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { type Rule, USER_STATES, type UserState } from '../../../shared/routing/settings.ts';
import { ChooseMany } from '../../../shared/ui/chips.tsx';
import { Field } from '../../../shared/ui/field.tsx';
import { ScheduleEditor } from '../parts/schedule-editor.tsx';
import { WEEKDAYS } from '../parts/schedule-text.ts';
import { STATE_NAMES } from '../parts/user-states.ts';

const STATE_OPTIONS = USER_STATES.map((value: UserState) => ({ value, label: STATE_NAMES[value] }));

interface RuleConditionsProps {
  rule: Rule;
  /** Offered while typing a site. */
  sites: string[];
  siteError: string | null;
  onChange: (changes: Partial<Rule>) => void;
}

export function RuleConditions({ rule, sites, siteError, onChange }: RuleConditionsProps): VNode {
  const sitesId = useId();
  const [startsOpen] = useState(rule.states.length + rule.schedule.length > 0);
  const text = (
    name: 'site' | 'sender' | 'keyword',
    label: string,
    placeholder: string,
    hint: string,
  ): VNode => (
    <Field label={label} hint={hint} error={name === 'site' ? siteError : null}>
      {(control) => (
        <input
          {...control}
          dir="auto"
          autocomplete="off"
          list={name === 'site' ? sitesId : undefined}
          placeholder={placeholder}
          value={rule[name]}
          onInput={(event) => onChange({ [name]: event.currentTarget.value })}
        />
      )}
    </Field>
  );
  return (
    <>
      {text('site', 'Site', 'Any site', 'A name such as example.com also covers its subdomains.')}
      <datalist id={sitesId}>
        {sites.map((site) => (
          <option key={site} value={site} />
        ))}
      </datalist>
      <div class="stack tight">
        {text('sender', 'Sender', 'Anyone', 'Words in the title. Case and accents do not matter.')}
        {(rule.sender !== '' || rule.exactSender) && (
          <label class="row small">
            <input
              type="checkbox"
              checked={rule.exactSender}
              onChange={(event) => onChange({ exactSender: event.currentTarget.checked })}
            />
            The whole title, apart from its numbers
          </label>
        )}
      </div>
      {text('keyword', 'Keyword', 'Any text', 'One word or phrase in the title or the text.')}
      <details open={startsOpen}>
        <summary>Only at certain times</summary>
        <div class="stack">
          <ChooseMany
            legend="While you are"
            options={STATE_OPTIONS}
            values={rule.states}
            onChange={(states) => onChange({ states })}
          />
          <ScheduleEditor
            schedule={rule.schedule}
            onChange={(schedule) => onChange({ schedule })}
            whenEmpty="Applies at any hour."
            fresh={{ days: WEEKDAYS, from: '09:00', to: '17:00' }}
          />
        </div>
      </details>
    </>
  );
}
