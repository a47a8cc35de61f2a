# Malformed NAME calls the method of that name. Each breaks one rule.
.class public LMalformed;
.super Ljava/lang/Object;

.field static number:I
.field own:I

.method static unsetRegister()V
    .registers 3
    neg-int v0, v1
    return-void
.end method

.method static registerOutOfRange()V
    .registers 3
    const/4 v9, 1
    return-void
.end method

.method static numberAsReference()V
    .registers 3
    const/4 v0, 1
    array-length v0, v0
    return-void
.end method

.method static referenceAsNumber()V
    .registers 3
    const-string v0, ""
    neg-int v0, v0
    return-void
.end method

.method static mixedComparison()V
    .registers 3
    const-string v0, ""
    const/4 v1, 1
    if-eq v0, v1, :same
    :same
    return-void
.end method

.method static mixedPaths()V
    .registers 3
    const/4 v0, 1
    if-eqz v0, :join
    const-string v0, ""
    :join
    neg-int v0, v0
    return-void
.end method

.method static brokenPair()V
    .registers 3
    const-wide/16 v0, 1
    const/4 v1, 1
    neg-long v0, v0
    return-void
.end method

.method static strayResult()V
    .registers 3
    move-result v0
    return-void
.end method

.method static strayException()V
    .registers 3
    move-exception v0
    return-void
.end method

.method static wrongReturn()V
    .registers 3
    const/4 v0, 1
    return v0
.end method

.method static wrongArgumentCount()V
    .registers 3
    invoke-static {}, Ljava/lang/Math;->abs(I)I
    return-void
.end method

.method static wrongFieldVariant()V
    .registers 3
    sget-wide v0, LMalformed;->number:I
    return-void
.end method

.method static runsOffTheEnd()V
    .registers 3
    nop
.end method

.method static wrongArray()V
    .registers 3
    const/4 v0, 1
    new-array v1, v0, [B
    const/4 v0, 0
    aget-wide v0, v1, v0
    return-void
.end method

.method static wrongOwner()V
    .registers 3
    const-string v0, ""
    iget v0, v0, LMalformed;->own:I
    return-void
.end method

.method static wrongReceiver()V
    .registers 3
    const-string v0, ""
    invoke-virtual {v0}, Ljava/lang/Integer;->intValue()I
    return-void
.end method

.method static wrongArgument()V
    .registers 3
    const-string v0, ""
    const-class v1, LMalformed;
    invoke-virtual {v0, v1}, Ljava/lang/String;->concat(Ljava/lang/String;)Ljava/lang/String;
    return-void
.end method

.method static wrongThrow()V
    .registers 3
    const-string v0, ""
    throw v0
.end method

.method static catchesForever()V
    .registers 3
    const/4 v0, 0
    :try
    throw v0
    :end
    .catchall {:try .. :end} :try
.end method

.method public static main([Ljava/lang/String;)V
    .registers 2
    const/4 v0, 0
    aget-object v0, p0, v0
    invoke-virtual {v0}, Ljava/lang/String;->hashCode()I
    move-result v0
    sparse-switch v0, :names
    return-void
    :unsetRegister
    invoke-static {}, LMalformed;->unsetRegister()V
    return-void
    :registerOutOfRange
    invoke-static {}, LMalformed;->registerOutOfRange()V
    return-void
    :numberAsReference
    invoke-static {}, LMalformed;->numberAsReference()V
    return-void
    :referenceAsNumber
    invoke-static {}, LMalformed;->referenceAsNumber()V
    return-void
    :mixedComparison
    invoke-static {}, LMalformed;->mixedComparison()V
    return-void
    :mixedPaths
    invoke-static {}, LMalformed;->mixedPaths()V
    return-void
    :brokenPair
    invoke-static {}, LMalformed;->brokenPair()V
    return-void
    :strayResult
    invoke-static {}, LMalformed;->strayResult()V
    return-void
    :strayException
    invoke-static {}, LMalformed;->strayException()V
    return-void
    :wrongReturn
    invoke-static {}, LMalformed;->wrongReturn()V
    return-void
    :wrongArgumentCount
    invoke-static {}, LMalformed;->wrongArgumentCount()V
    return-void
    :wrongFieldVariant
    invoke-static {}, LMalformed;->wrongFieldVariant()V
    return-void
    :runsOffTheEnd
    invoke-static {}, LMalformed;->runsOffTheEnd()V
    return-void
    :wrongArray
    invoke-static {}, LMalformed;->wrongArray()V
    return-void
    :wrongOwner
    invoke-static {}, LMalformed;->wrongOwner()V
    return-void
    :wrongReceiver
    invoke-static {}, LMalformed;->wrongReceiver()V
    return-void
    :wrongArgument
    invoke-static {}, LMalformed;->wrongArgument()V
    return-void
    :wrongThrow
    invoke-static {}, LMalformed;->wrongThrow()V
    return-void
    :catchesForever
    invoke-static {}, LMalformed;->catchesForever()V
    return-void

    :names
    .sparse-switch
        -1991003226 -> :strayResult
        -1650076436 -> :unsetRegister
        -1472443354 -> :strayException
        -1265660282 -> :referenceAsNumber
        -1041575003 -> :wrongArgumentCount
        -976887491 -> :wrongReturn
        -869990352 -> :numberAsReference
        194412664 -> :wrongFieldVariant
        230267052 -> :wrongArray
        243341574 -> :wrongOwner
        247516473 -> :wrongThrow
        317909427 -> :mixedPaths
        391993723 -> :registerOutOfRange
        526267274 -> :wrongArgument
        716691044 -> :mixedComparison
        1067283089 -> :runsOffTheEnd
        1307229884 -> :wrongReceiver
        1677810767 -> :brokenPair
        1798025342 -> :catchesForever
    .end sparse-switch
.end method
