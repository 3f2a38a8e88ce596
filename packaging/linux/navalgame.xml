<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-navalgame">
    <comment>Saved naval battle</comment>
    <icon name="navalgame"/>
    <glob pattern="*.navalgame"/>
    <magic priority="60">
      <match type="string" offset="0" value="{&quot;navalgame&quot;:&quot;save&quot;"/>
    </magic>
  </mime-type>
</mime-info>
