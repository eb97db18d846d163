<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pith">
    <comment>Pith analysis</comment>
    <icon name="io.github.pithfit.pith"/>
    <glob pattern="*.pith"/>
    <magic priority="80">
      <match type="string" offset="0" value="{&quot;format&quot;:&quot;pith-analysis&quot;"/>
    </magic>
  </mime-type>
</mime-info>
