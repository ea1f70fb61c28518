import type { NoticeText } from './life.ts';

const MASK = '••••••';

// 731904, 731-904, G-731904 or K7P2QX; not part of a word, date, time, price or "#1234".
const CODE = String.raw`(?<![A-Za-z\d#$€£]|\d[-.,:/])(?:(?:[A-Z]{1,3}-)?(?:\d{3,4}[- ]\d{3,4}|\d{4,10})|(?=[A-Z-]{0,8}\d)(?:[A-Z\d]{3,5}-[A-Z\d]{3,5}|[A-Z\d]{5,8}))(?![A-Za-z\d]|[-.:/]\d|,\d\d)`;
const ANY_CODE = new RegExp(CODE, 'g');

/** Words that only messages with a secret use: any code-like text near them is masked. */
const ANNOUNCES_SECRET =
  /\b(?:(?:verification|security|sign[- ]?(?:in|up|on)|log[- ]?in|one[- ]time|single[- ]use|confirmation|authentication|authori[sz]ation|access|activation|recovery|reset|guard|temporary|two[- ](?:factor|step)|2fa|mfa) (?:code|pin|password)|otp|passcode|code de (?:vérification|sécurité|connexion|confirmation)|c[óo]digo de (?:verifica|seguri|seguran|acces|acess|confirma)|codice di (?:verifica|sicurezza|accesso)|(?:bestätigungs|sicherheits|verifizierungs|anmelde|einmal|verificatie)code)|код подтверждения|验证码|驗證碼|認証コード|確認コード|인증 ?번호|رمز التحقق/i;

/** "Code" has many meanings, so it counts only right beside the number. */
const WORD = String.raw`(?<!\p{L})(?<!(?:error|status|exit|return|response|zip|postal|post|area|country|source|promo|discount|coupon|product|tracking|vs) )(?:code|pin|password|c[óo]digo|codice|kod|код)(?!\p{L})`;
const WORD_BEFORE = new RegExp(
  String.raw`${WORD}(?:(?: for(?: \S+){1,3})? (?:is|ist|est|es|è|é|lautet)| for(?: \S+){1,3}:)?[\s:=]+$`,
  'iu',
);
const WORD_AFTER = new RegExp(
  String.raw`^ (?:(?:is|as|ist|est|es|é|è) (?:your|the|ihr|dein|votre|tu|su|seu|il tuo) (?:\S+ ){0,3}${WORD}|to (?:verify|(?:sign|log) ?in))`,
  'iu',
);
const NEARBY = 80;

function secretsIn(text: string): Set<string> {
  const codes = [...text.matchAll(ANY_CODE)];
  const announced = codes.length > 0 && ANNOUNCES_SECRET.test(text);
  const secrets = codes.filter(({ 0: code, index }) => {
    const end = index + code.length;
    return (
      announced ||
      WORD_BEFORE.test(text.slice(Math.max(0, index - NEARBY), index)) ||
      WORD_AFTER.test(text.slice(end, end + NEARBY))
    );
  });
  return new Set(secrets.map(([code]) => code));
}

/** The text with its one-time codes masked; null when it holds none. */
export function maskOneTimeCodes({ title, body, tag }: NoticeText): NoticeText | null {
  const visible = (text: string): string => text.normalize('NFKC').replace(/\p{Cf}/gu, '');
  const secrets = [...secretsIn(visible(`${title}\n${body}`))];
  if (secrets.length === 0) return null;
  const mask = (text: string): string =>
    secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), visible(text));
  // A tag may spell the code another way, so one with digits is dropped.
  return { title: mask(title), body: mask(body), tag: /\d/.test(tag) ? '' : tag };
}
