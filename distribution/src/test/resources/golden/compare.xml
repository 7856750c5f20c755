<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="skewbench" tests="6" failures="2" errors="0" skipped="0">
<testcase classname="demo.Parser" name="slower (avgt)"><failure message="slower (avgt): regression, 100% longer (92% to 108%)">slower (avgt): regression, 100% longer (92% to 108%)</failure></testcase>
<testcase classname="demo.Parser" name="steady size=10 (avgt)"><system-out>steady size=10 (avgt): unchanged, the same (4% shorter to 4% longer)</system-out></testcase>
<testcase classname="demo.Parser" name="steady size=100 (avgt)"><system-out>steady size=100 (avgt): unchanged, the same (4% shorter to 4% longer)</system-out></testcase>
<testcase classname="demo.Parser" name="faster (avgt)"><system-out>faster (avgt): improvement, 50% shorter (48% to 52%)</system-out></testcase>
<testcase classname="demo.Parser" name="removed (avgt)"><failure message="removed (avgt): missing, HEAD has no score for it">removed (avgt): missing, HEAD has no score for it</failure></testcase>
<testcase classname="demo.Parser" name="added (avgt)"><system-out>added (avgt): new</system-out></testcase>
<system-out>FAIL: 1 regression, 1 missing, 0 inconclusive, 1 improvement, 2 unchanged, 1 new.</system-out></testsuite>
