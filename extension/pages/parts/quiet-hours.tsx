import type { VNode } from 'preact';
import { saveSettings, useSettings } from '../hooks/use-settings.tsx';
import { ScheduleEditor } from './schedule-editor.tsx';
import { WEEK } from './schedule-text.ts';

export const QUIET_HOURS_HELP =
  'Your wrist stays still and notifications go to the desktop. Whatever you have not seen arrives as one digest afterwards. Only an urgent rule breaks through.';

export function QuietHours(): VNode {
  return (
    <ScheduleEditor
      schedule={useSettings().quietHours}
      onChange={(quietHours) => saveSettings({ quietHours })}
      whenEmpty="No quiet hours: your wrist may buzz at any time."
      fresh={{ days: WEEK, from: '22:00', to: '07:00' }}
    />
  );
}
