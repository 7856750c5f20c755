<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="skewbench" tests="6" failures="2" errors="0" skipped="0">
<testcase classname="demo.Parser" name="slower (avgt)"><failure message="slower (avgt): regression, 2.00x [1.92, 2.07]">slower (avgt): regression, 2.00x [1.92, 2.07]</failure></testcase>
<testcase classname="demo.Parser" name="steady size=10 (avgt)"><system-out>steady size=10 (avgt): unchanged, 1.00x [0.96, 1.04]</system-out></testcase>
<testcase classname="demo.Parser" name="steady size=100 (avgt)"><system-out>steady size=100 (avgt): unchanged, 1.00x [0.96, 1.04]</system-out></testcase>
<testcase classname="demo.Parser" name="faster (avgt)"><system-out>faster (avgt): improvement, 0.50x [0.48, 0.52]</system-out></testcase>
<testcase classname="demo.Parser" name="removed (avgt)"><failure message="removed (avgt): missing, no usable result in HEAD; --exclude it if that is intended">removed (avgt): missing, no usable result in HEAD; --exclude it if that is intended</failure></testcase>
<testcase classname="demo.Parser" name="added (avgt)"><system-out>added (avgt): new</system-out></testcase>
<system-out>FAIL: 1 regression, 1 missing, 0 inconclusive, 1 improvement, 2 unchanged, 1 new.</system-out></testsuite>
