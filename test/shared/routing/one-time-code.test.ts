import { expect, test } from 'vitest';
import { maskOneTimeCodes } from '../../../shared/routing/one-time-code.ts';

test.each([
  ['', '731904 is your sign-in code', '731904'],
  ['', 'Use code 731-904', '731-904'],
  ['', 'Your code is: 731 904.', '731 904'],
  ['Your code', '7319', '7319'],
  ['', 'G-731904 is your Google verification code.', '731904'],
  ['', '731904 is your Example Bank code', '731904'],
  ['Verification code', 'Enter 731904 within 10 minutes', '731904'],
  ['Confirmation code: K7P-2QX', '', 'K7P-2QX'],
  ['', 'Use 731904 to sign in', '731904'],
  ['', 'Your PIN is 7319', '7319'],
  ['', 'OTP:731904', '731904'],
  ['', 'Your code for Example is 731904', '731904'],
  ['', 'Ihr Bestätigungscode lautet 731904', '731904'],
  ['', 'Tu código es 731904', '731904'],
  ['', 'Ваш код: 731904', '731904'],
  ['', '您的验证码是７３１９０４，5分钟内有效', '731904'],
  ['', 'Your security code is 731\u200b904', '904'],
  ['', 'Slack confirmation code: ABC-DEF', 'ABC-DEF'],
  ['', 'Your login code is abcd-efgh-ijkl', 'efgh'],
  ['', 'Your verification code is a7k2pq', 'a7k2pq'],
  ['', 'Your code is "731904"', '731904'],
  ['', 'Your verification code is 73 19 04', '19'],
  ['', 'Use the following code to verify your identity: 731904', '731904'],
  ['', 'Continue by entering the code below: 73190412', '73190412'],
  ['', 'Enter 731904 to confirm your email', '731904'],
  ['', '2FA: 731904', '731904'],
  ['', 'Код для входа: 731904', '731904'],
  ['', 'رمز التحقق ٧٣١٩٠٤', '٧٣١٩٠٤'],
])('masks the code in %j %j', (title, body, code) => {
  const masked = maskOneTimeCodes({ title, body, tag: `sms-${code}` });
  expect(JSON.stringify(masked)).toContain('••••••');
  expect(JSON.stringify(masked)).not.toContain(code);
});

test.each([
  'Incident 731904 resolved',
  'Code review requested on #12345',
  'Code freeze starts 2027-01-15',
  'Build 20431 failed with exit code 1370',
  'Error code 5001 on checkout',
  'Ship it to zip code 94103',
  'The code for ticket 48211 is ready',
  'I never got a verification code, can you look at 14:30?',
  'Barcode 12345678 scanned',
  'OTP service down: 5000 errors in 5 min',
  'AUTH-1234 Fix OTP resend button',
  'PR 4821: refactor verification code input',
  'Security code review moved to Q1 2027',
  'Process exited with code 1603',
  'Your code is ready, and your code is read-only',
  'Your code in the parser is 4000 lines long',
  'Standup starts now. Meeting ID: 812 3456 7890 Passcode: 481516',
])('leaves %j alone', (body) => {
  expect(maskOneTimeCodes({ title: 'Team chat', body, tag: '' })).toBeNull();
});

test('keeps the rest of the text', () => {
  expect(maskOneTimeCodes({ title: 'Bank', body: 'Use code 731-904 today', tag: 'inbox' })).toEqual({
    title: 'Bank',
    body: 'Use code •••••• today',
    tag: '',
  });
});
