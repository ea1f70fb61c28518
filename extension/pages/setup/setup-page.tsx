import type { VNode } from 'preact';
import { Card } from '../../../shared/ui/card.tsx';
import { Page } from '../shell/page.tsx';
import { ConsentStep } from './consent-step.tsx';

export function SetupPage(): VNode {
  return (
    <Page title="Set-up">
      <Card title="What Cufflink reads, and where it goes">
        <ConsentStep />
      </Card>
    </Page>
  );
}
