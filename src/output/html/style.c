/* The page's style sheet. The armies are blue and orange, which differ under every common kind of
 * colour blindness and, by their lightness, in grey print. */
#include "output/html/html.h"

/* In parts, because C does not promise strings of over 4,095 bytes. */
static const char *const PARTS[] = {
    /* Colours */
    ":root{color-scheme:light;--paper:#f6f4ef;--card:#fff;--ink:#1f2328;--soft:#5d636b;\n"
    "--rule:#e2ded5;--track:#efece5;--first:0,114,178;--second:230,150,0;--neither:190,194,200;\n"
    "--tone:112,122,138;--depth:.75}\n"
    "@media screen and (prefers-color-scheme:dark){:root{color-scheme:dark;--paper:#14171c;\n"
    "--card:#1d2128;--ink:#eceae5;--soft:#a3a9b3;--rule:#333944;--track:#2a2f38;\n"
    "--first:66,153,220;--second:238,163,44;--neither:88,95,106;--depth:.55}}\n"
    ".first{--tone:var(--first)}.second{--tone:var(--second)}.neither{--tone:var(--neither)}\n"
    "*{box-sizing:border-box;print-color-adjust:exact;-webkit-print-color-adjust:exact}\n",

    /*  */
    "body{margin:0;background:var(--paper);color:var(--ink);overflow-wrap:anywhere;\n"
    "font:15px/1.45 system-ui,-apple-system,'Segoe UI',Roboto,'Liberation Sans',sans-serif;\n"
    "font-variant-numeric:tabular-nums}\n"
    "main{max-width:940px;margin:auto;padding:28px 20px}\n"
    "h1,h2,.verdict,strong{font-family:Charter,Georgia,'Liberation Serif',serif}\n"
    "h1{font-size:34px;line-height:1.15;margin:0 0 6px}\n"
    "h2{font-size:21px;line-height:1.2;margin:0 0 12px}\n"
    "h3{font-size:15px;margin:0 0 6px}\n"
    "p{margin:0 0 8px}\n"
    "header{margin-bottom:22px}\n"
    "section,.odds{background:var(--card);border:1px solid var(--rule);border-radius:12px;\n"
    "padding:18px 22px;margin:14px 0}\n"
    "section>:last-child{margin-bottom:0}\n"
    "footer,.small,.legend,th,.x-title,.y-title,summary{font-size:13px;color:var(--soft)}\n"
    "footer{text-align:center;margin-top:20px}\n"
    "p.small{margin:10px 0 4px}\n"
    ".verdict{font-size:21px;line-height:1.3}\n"
    ".note,.warning{border-left:3px solid var(--rule);padding:2px 0 2px 12px;color:var(--soft)}\n"
    ".warning{border-color:#d55e00;color:var(--ink);font-weight:700;margin:10px 0}\n"
    ".line{margin:0 0 3px calc(var(--indent,0)*.6em);padding-left:1.5em;text-indent:-1.5em}\n"
    ".heading{font-weight:700}.line+.heading{margin-top:14px}\n"
    ".halves{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(320px,100%),1fr));\n"
    "gap:18px 40px}\n"
    ".panel+.halves{margin-top:20px}\n"
    ".key::before{content:'';display:inline-block;width:.75em;height:.75em;margin-right:.45em;\n"
    "border-radius:3px;background:rgb(var(--tone))}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:2px 18px}\n"
    ".halves+.legend,.odds .legend{justify-content:center;margin:10px 0 0}\n"
    ".legend:empty{display:none}\n"
    "pre{font:13px/1.45 ui-monospace,Menlo,Consolas,'Liberation Mono',monospace;margin:0;\n"
    "padding:9px 12px;border-radius:8px;background:var(--track);white-space:pre-wrap}\n"
    ".command{user-select:all;-webkit-user-select:all}.command span{display:inline-block}\n"
    ".scenario{max-height:26em;overflow:auto;white-space:pre}\n"
    "details{margin-top:12px}summary{cursor:pointer}\n",

    /*  */
    ".chances{display:grid;grid-template-columns:1fr "
    "1fr;gap:16px;align-items:end;margin-bottom:8px}\n"
    ".chances>:last-child{text-align:right}\n"
    ".chances .key{font-weight:700}.chances .small{display:inline-block}\n"
    "strong{font-size:44px;line-height:1.1;font-variant-numeric:lining-nums}\n"
    ".bar{display:block;width:100%;height:12px;border-radius:3px;background:var(--track)}\n"
    ".odds .bar{height:26px;border-radius:6px}\n"
    "rect,circle,polygon{fill:rgb(var(--tone))}\n"
    ".middle{stroke:var(--soft)}\n",

    /*  */
    "th{font-weight:400;overflow-wrap:break-word}th,td{text-align:right;unicode-bidi:isolate}."
    "label{text-align:left}\n"
    ".panel,.heat{display:grid}\n"
    ".panel tbody,.panel tr,.heat tbody,.heat tr{display:contents}\n"
    ".panel{grid-template-columns:minmax(25%,1fr) repeat(var(--others),minmax(min-content,auto))}\n"
    "section>.panel:not(.barred){grid-template-columns:minmax(25%,2fr) repeat(var(--others),1fr)}\n"
    ".panel td,.panel th{padding:4px 0 4px 16px;align-content:center}\n"
    ".panel th:not(.label){max-width:12em;justify-self:end;align-content:end}\n"
    ".panel tr>:first-child{padding-left:0}\n"
    ".panel td:not(.label){overflow-wrap:normal}\n"
    ".panel:not(.barred) td,.plain td{border-top:1px solid var(--rule)}\n"
    ".barred{grid-template-columns:fit-content(42%) repeat(var(--others),fit-content(20%))\n"
    " minmax(22%,1fr)}\n"
    ".halves .barred:has(th){grid-template-columns:minmax(25%,1fr) repeat(var(--others),auto)}\n"
    ".halves .barred:has(th) .bars{grid-column:1/-1;padding:0}\n"
    ".halves .barred:has(th) .bar{height:8px;margin-bottom:5px}\n"
    ".stressed{font-weight:700}\n"
    ".scroll{overflow-x:auto}\n"
    ".plain{border-collapse:collapse;width:100%;overflow-wrap:break-word}\n"
    ".plain td,.plain th{padding:4px 0 4px 14px}.plain tr>:first-child{padding-left:0}\n"
    ".heat{grid-template-columns:fit-content(25%) repeat(var(--columns),minmax(0,1fr));gap:2px}\n"
    ".heat td{text-align:center;padding:9px "
    "0;border-radius:3px;white-space:nowrap;overflow:hidden;\n"
    "align-content:center;\n"
    "background:linear-gradient(rgba(var(--tone),calc(var(--lead)*var(--depth))) 0 0),\n"
    "var(--track)}\n"
    ".heat [scope=row]{grid-column:1;padding-right:8px;align-self:center}\n"
    ".heat [scope=col]{text-align:center}\n"
    ".dense td{padding:5px 0;font-size:11px}.dense th{font-size:11px}\n"
    ".crowded "
    "[scope=col]{writing-mode:vertical-rl;justify-self:center;text-align:left;max-height:9em;\n"
    "padding-top:4px}\n",

    /*  */
    "figure{margin:0}\n"
    ".plot{display:block;width:calc(100% - 58px);height:190px;margin:12px 16px 24px 42px}\n"
    "section>figure .plot{height:250px}section>.lead+figure .plot{height:150px}\n"
    ".plot,.plot svg{overflow:visible}\n"
    ".x-title{text-align:center;margin-left:26px}.heat+.x-title,.y-title+.heat{margin-top:6px}\n"
    "text{font-size:12px;fill:var(--soft)}\n"
    "text.x{text-anchor:middle}text.y{text-anchor:end;dominant-baseline:central}\n"
    ".grid{stroke:var(--rule)}.base{stroke:var(--soft)}\n"
    "polyline{fill:none;stroke:rgb(var(--tone));stroke-width:2.5;stroke-linejoin:round;\n"
    "vector-effect:non-scaling-stroke}\n"
    ".dashed{stroke-dasharray:5 4;stroke-width:1.75}\n"
    ".band{opacity:.17}\n"
    "circle{stroke:var(--card);stroke-width:1.5}\n"
    ".level{stroke:var(--ink);stroke-dasharray:4 4}\n",

    /*  */
    "@media screen and (max-width:560px){body{font-size:14px}main{padding:18px 10px}\n"
    "h1{font-size:27px}h2,.verdict{font-size:19px}strong{font-size:32px}\n"
    "section,.odds{padding:14px}.panel td,.panel th{padding-left:10px}\n"
    ".panel{font-size:13px}.panel th:not(.label){font-size:12px;max-width:7em}\n"
    "section>.panel:not(.barred){grid-template-columns:minmax(24%,1fr) "
    "repeat(var(--others),auto)}\n"
    ".barred{grid-template-columns:minmax(25%,1fr) repeat(var(--others),fit-content(25%))}\n"
    ".barred .bars{grid-column:1/-1;padding:0 0 6px}.barred th.bars{padding:0}\n"
    ".barred .bar{height:8px}.barred td{padding-bottom:2px}\n"
    ".snug "
    "[scope=col]{writing-mode:vertical-rl;justify-self:center;text-align:left;max-height:9em}\n"
    ".heat,.plain,.plain th{font-size:12px}.heat .word{font-size:8px}\n"
    ".heat th{font-size:11px}.dense{gap:1px}.heat.dense td{font-size:0}.dense th{font-size:10px}}\n"
    "@media print{:root{--paper:#fff}body{font-size:13px}main{padding:0}\n"
    "section,.odds{break-inside:avoid}.scenario{max-height:none;white-space:pre-wrap}\n"
    ".scroll{overflow:visible}\n"
    ".halves{grid-template-columns:1fr "
    "1fr;gap:24px}h2{break-after:avoid}details:not([open]){display:none}}\n",
};

void wo_html_style(wo_draft *draft) {
    wo_text_puts(&draft->out, "<style>\n");
    for (size_t i = 0; i < WO_COUNT(PARTS); i++) {
        wo_text_puts(&draft->out, PARTS[i]);
    }
    wo_text_puts(&draft->out, "</style>\n");
}
