import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { defaultSettings } from '../../../shared/routing/settings.ts';
import { Card } from '../../../shared/ui/card.tsx';
import { Field, Select, Switch } from '../../../shared/ui/field.tsx';
import { formatPercent } from '../../../shared/ui/format.ts';
import { saveSettings, useSettings } from '../hooks/use-settings.tsx';

const DEFAULTS = defaultSettings();

function Threshold(): VNode {
  const { threshold } = useSettings();
  const [dragged, setDragged] = useState<number | null>(null);
  const value = dragged ?? threshold;
  return (
    <Field
      label="How readily banners move to your wrist"
      hint={`A banner moves when the chance that you want it on the desktop is under ${formatPercent(value)}. The default is ${formatPercent(DEFAULTS.threshold)}.`}
    >
      {(control) => (
        <div class="slider">
          <input
            {...control}
            type="range"
            min={0}
            max={1}
            step={0.05}
            value={value}
            aria-valuetext={formatPercent(value)}
            onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
            onChange={(event) => {
              saveSettings({ threshold: event.currentTarget.valueAsNumber });
              setDragged(null);
            }}
          />
          <span>Keep all on the desktop</span>
          <span>Move nearly all</span>
        </div>
      )}
    </Field>
  );
}

interface BudgetProps {
  name: 'glanceBudget' | 'awayBudget';
  label: string;
  hint: string;
  max: number;
}

function Budget({ name, label, hint, max }: BudgetProps): VNode {
  const saved = useSettings()[name];
  const [typed, setTyped] = useState<string | null>(null);
  const [error, setError] = useState<string | null>(null);
  function commit(input: HTMLInputElement): void {
    if (!input.validity.valid) {
      setError(`Type a whole number from 0 to ${max}. It is still ${saved}.`);
      return;
    }
    saveSettings({ [name]: input.valueAsNumber });
    setTyped(null);
    setError(null);
  }
  return (
    <Field inline label={label} hint={hint} error={error}>
      {(control) => (
        <input
          {...control}
          class="budget"
          type="number"
          required
          min={0}
          max={max}
          value={typed ?? saved}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={(event) => commit(event.currentTarget)}
        />
      )}
    </Field>
  );
}

export function RoutingCard(): VNode {
  const { trial, model } = useSettings();
  return (
    <Card title="Desktop or wrist">
      <div class="divided">
        <Switch
          label="Trial mode"
          hint="Sends to your wrist as usual, but hides nothing from the desktop."
          checked={trial}
          onChange={(on) => saveSettings({ trial: on })}
        />
        <Threshold />
        <Budget
          name="glanceBudget"
          label="Buzzes an hour while you are here"
          hint="Past this, banners show on the desktop as usual. Your own rules do not count."
          max={60}
        />
        <Budget
          name="awayBudget"
          label="Buzzes an hour while you are away"
          hint="Past this, they merge into one buzz every 15 minutes."
          max={120}
        />
        <Select
          inline
          label="Model"
          hint="WTOL+ adapts after every notification. WTOL is the published method it builds on. Both keep learning, so switching loses nothing."
          options={{ 'wtol-plus': 'WTOL+ (default)', wtol: 'WTOL' }}
          value={model}
          onChange={(chosen) => saveSettings({ model: chosen })}
        />
      </div>
    </Card>
  );
}
