<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-independencia-replay">
    <comment>Independencia replay</comment>
    <comment xml:lang="es">Repetición de Independencia</comment>
    <icon name="independencia"/>
    <!-- Other games have .replay files too, so the contents decide and not the name. -->
    <magic>
      <match type="string" offset="0" value="INDEPLAY"/>
    </magic>
  </mime-type>
</mime-info>
