# Links against classes in a second DEX file, and prints each error that javac would have prevented.
.class public LLinkage;
.super Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    .registers 5
    sget-object v3, Ljava/lang/System;->out:Ljava/io/PrintStream;
    new-instance v1, LChild;
    invoke-direct {v1}, LChild;-><init>()V
    # A package-private method is not overridden from another package.
    invoke-virtual {v1}, LChild;->callLocal()Ljava/lang/String;
    move-result-object v0
    invoke-virtual {v3, v0}, Ljava/io/PrintStream;->println(Ljava/lang/Object;)V
    const/4 v2, 0

    :next
    packed-switch v2, :cases
    return-void

    :try
    :case0
    invoke-virtual {v1}, Lother/Base;->local()Ljava/lang/String;
    return-void
    :case1
    invoke-virtual {v1}, LChild;->side()Ljava/lang/String;
    return-void
    :case2
    invoke-interface {v1}, Lother/Left;->unwritten()V
    return-void
    :case3
    invoke-interface {p0}, Lother/Left;->side()Ljava/lang/String;
    return-void
    :case4
    invoke-static {}, LChild;->local()Ljava/lang/String;
    return-void
    :case5
    invoke-static {}, LLinkage;->absent()V
    return-void
    :case6
    sget v0, LChild;->absent:I
    return-void
    :case7
    sget v0, LChild;->hidden:I
    return-void
    :case8
    sput v2, LChild;->FIXED:I
    return-void
    :case9
    iget v0, v1, LChild;->FIXED:I
    return-void
    :case10
    new-instance v0, LAbsent;
    return-void
    :case11
    new-instance v0, LLoop;
    return-void
    :case12
    new-instance v0, Lother/Left;
    return-void
    :case13
    monitor-exit v1
    return-void
    :end
    .catchall {:try .. :end} :failed

    :failed
    move-exception v0
    invoke-virtual {v3, v0}, Ljava/io/PrintStream;->println(Ljava/lang/Object;)V
    add-int/lit8 v2, v2, 1
    goto :next

    :cases
    .packed-switch 0
        :case0
        :case1
        :case2
        :case3
        :case4
        :case5
        :case6
        :case7
        :case8
        :case9
        :case10
        :case11
        :case12
        :case13
    .end packed-switch
.end method
