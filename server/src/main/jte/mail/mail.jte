@import dev.fermata.server.internal.mail.MailContent
@param MailContent mail
<%-- Mail programs drop style sheets, so the styles are inline. --%>
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${mail.subject()}</title>
</head>
<body style="margin:0;padding:24px 12px;background:#f5f6f8;color:#1b2230;font:16px/1.5 system-ui,-apple-system,Segoe UI,Arial,sans-serif">
<div style="max-width:520px;margin:0 auto;padding:28px;background:#fff;border:1px solid #e0e3e9;border-radius:10px;overflow-wrap:anywhere">
  <p style="margin:0;color:#5b6577;font-size:14px">${mail.topic()}</p>
  <h1 dir="auto" style="margin:4px 0 16px;font-size:22px;line-height:1.3">${mail.title()}</h1>
  @for(var sentence : mail.sentences())
    <p style="margin:0 0 6px">${sentence}</p>
  @endfor
  @for(var remark : mail.remarks())
    <p style="margin:16px 0 4px;color:#5b6577;font-size:14px">${remark.heading()}</p>
    <blockquote dir="auto" style="margin:0;padding:0 12px;border-left:3px solid #e0e3e9;white-space:pre-wrap">${remark.text()}</blockquote>
  @endfor
  <p style="margin:24px 0"><a href="${mail.link()}" style="display:inline-block;padding:10px 20px;border-radius:8px;background:#2f5fd0;color:#fff;font-weight:600;text-decoration:none">${mail.action()}</a></p>
  <p style="margin:0;color:#5b6577;font-size:13px">${mail.footer()}</p>
</div>
</body>
</html>
